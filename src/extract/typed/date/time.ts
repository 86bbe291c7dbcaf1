export const twoDigits = (number: number): string => String(number).padStart(2, '0');

/** Only names that mean one thing: CST is both Chicago and Beijing. */
const ZONES = new Map(
  Object.entries({
    EST: -5,
    EDT: -4,
    CDT: -5,
    MST: -7,
    MDT: -6,
    PST: -8,
    PDT: -7,
    CET: 1,
    CEST: 2,
    JST: 9,
    KST: 9,
    HKT: 8,
  }),
);

const LEAD = String.raw`(?:[\s,|@·•–-]|[(（]?(?:星期|周|週)[1-6一二三四五六日天][)）]?|\([月火水木金土日]\)|T|at|um|à|a las|às|alle|om|в){0,6}`;
const PERIOD = '(?<period>凌晨|早上|上午|中午|下午|傍晚|晚上|午前|午後|오전|오후)? ?';
const MINUTES = String.raw`(?:(?:[:h]|\.(?=\d\d ?[ap]m))(?<minute>\d\d)(?::(?<second>\d\d)(?:[.,]\d+)?)?|(?<hourMark>[时時点點시]) ?(?:(?<hanMinute>\d\d?)[分분]?(?:(?<hanSecond>\d\d?)秒)?|(?<half>半))?)?`;
const MERIDIEM = String.raw`(?: ?(?<meridiem>[ap])\.?m\b\.?)?`;
/** An offset is told from the end of a range, as in 09:00-11:00, by the seconds or the zone's name before it. */
const ZONE = String.raw`(?: ?(?<zone>Z|UTC|GMT|[a-z]{2,3}T)(?![a-z]))?(?: ?(?<sign>[+-])(?<hours>[01]?\d)(?::?(?<minutes>[0-5]\d))?(?![\d:]))?`;
const CLOCK = String.raw`${PERIOD}(?<![\d:])(?<hour>\d\d?)${MINUTES}(?!\d)${MERIDIEM}${ZONE}`;
const TIME_AFTER = new RegExp(`^(?<lead>${LEAD})${CLOCK}`, 'i');
const TIME_BEFORE = new RegExp(String.raw`${CLOCK}(?:[\s,|·-]|on|[a-z]{3,6}day){1,6}$`, 'i');

type Parts = Partial<Record<string, string>>;

function zoneOf({ lead, zone, sign, hours, minutes = '00', second }: Parts): string {
  const name = zone?.toUpperCase() ?? '';
  const isUniversal = ['Z', 'UTC', 'GMT'].includes(name);
  if (sign && (sign === '+' || isUniversal || second || lead === 'T'))
    return `${sign}${twoDigits(Number(hours))}:${minutes}`;
  const offset = ZONES.get(name);
  if (offset !== undefined) return `${offset < 0 ? '-' : '+'}${twoDigits(Math.abs(offset))}:00`;
  return isUniversal ? 'Z' : '';
}

function hourOf({ hour, meridiem = '', period = '' }: Parts): number {
  const written = Number(hour);
  if (written > 12) return written;
  if (/p|下午|傍晚|晚上|午後|오후/i.test(meridiem + period)) return (written % 12) + 12;
  if (period === '中午') return written < 3 ? written + 12 : written;
  return /a|凌晨|午前|오전/i.test(meridiem + period) ? written % 12 : written;
}

function clockOf(parts: Parts | undefined): string | null {
  if (!parts || !(parts.minute ?? parts.hourMark ?? parts.meridiem)) return null;
  const hour = hourOf(parts);
  const minute = parts.half ? 30 : Number(parts.minute ?? parts.hanMinute ?? 0);
  const second = Number(parts.second ?? parts.hanSecond ?? 0);
  if (hour > 23 || minute > 59 || second > 59) return null;
  return `T${[hour, minute, second].map(twoDigits).join(':')}${zoneOf(parts)}`;
}

const REACH = 48;

/** The time of day that stands beside the date from `start` to `end`, as `T14:30:00+08:00`, or "". */
export function timeBeside(text: string, start: number, end: number): string {
  const after = clockOf(TIME_AFTER.exec(text.slice(end, end + REACH))?.groups);
  return after ?? clockOf(TIME_BEFORE.exec(text.slice(Math.max(0, start - REACH), start))?.groups) ?? '';
}
