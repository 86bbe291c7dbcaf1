import { timeBeside } from './time.ts';

const DAY = 86_400;
/** Each unit in seconds, or in months where its length varies. */
const UNITS: [name: RegExp, seconds: number, months: number][] = [
  [/^(?:mo|[个個]?月)/, 0, 1],
  [/^[y年]/, 0, 12],
  [/^[s秒]/, 1, 0],
  [/^[m分]/, 60, 0],
  [/^(?:h|[个個]?小)/, 3600, 0],
  [/^[d天日]/, DAY, 0],
  [/^/, 7 * DAY, 0],
];
const AGO =
  /(?<![\w.])(\d{1,4}|an?|one|半) ?(s(?:ec(?:ond)?s?)?|m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?|w(?:(?:ee)?ks?)?|mo(?:nth)?s?|y(?:(?:ea)?rs?)?|秒[钟鐘]?|分[钟鐘]?|[个個]?小[时時]|天|[周週]|[个個]?星期|[个個]月|年) ?(?:ago\b|[以之]?前)/i;
const NAMED_DAYS = new Map(
  Object.entries({
    today: 0,
    yesterday: -1,
    tomorrow: 1,
    今天: 0,
    今日: 0,
    昨天: -1,
    昨日: -1,
    前天: -2,
    明天: 1,
    后天: 2,
  }),
);
const NAMED_DAY = /\b(?:today|yesterday|tomorrow)\b|[今昨][天日]|[前明后]天/i;
const JUST_NOW = /\bjust now\b|刚刚|剛剛/i;

/** A moment as its clock shows it, held as if that were UTC, with the zone to write after it. */
interface Clock {
  time: Date;
  zone: string;
  hasTime: boolean;
}

function clockAt(iso: string): Clock {
  const hasTime = iso.includes('T');
  const zone = iso.slice(19).replace(/^\.\d+/, '');
  return { time: new Date(hasTime ? `${iso.slice(0, 19)}Z` : iso), zone, hasTime };
}

function before({ time, zone, hasTime }: Clock, seconds: number, months: number): string {
  const then = new Date(time.getTime() - seconds * 1000);
  const day = then.getUTCDate();
  then.setUTCMonth(then.getUTCMonth() - months);
  // A month before 31 March is the last day of February.
  if (then.getUTCDate() !== day) then.setUTCDate(0);
  const [date, clock] = then.toISOString().split('T');
  return hasTime ? `${date}T${clock.slice(0, 8)}${zone}` : date;
}

/** "3 days ago" or 昨天 14:30, counted from the ISO date `now`. Days and longer units give a day with no time. */
export function relativeDate(text: string, now: string): string | null {
  const clock = clockAt(now);
  const ago = AGO.exec(text);
  if (ago !== null) {
    const count = ago[1] === '半' ? 0.5 : /\d/.test(ago[1]) ? Number(ago[1]) : 1;
    const [, seconds, months] = UNITS.find(([name]) => name.test(ago[2].toLowerCase()))!;
    const hasTime = clock.hasTime && months === 0 && seconds < DAY;
    const partMonth = ((count * months) % 1) * 30 * DAY;
    return before({ ...clock, hasTime }, count * seconds + partMonth, Math.floor(count * months));
  }
  const named = NAMED_DAY.exec(text);
  if (named === null) return JUST_NOW.test(text) ? before(clock, 0, 0) : null;
  const day = before({ ...clock, hasTime: false }, -NAMED_DAYS.get(named[0].toLowerCase())! * DAY, 0);
  return day + timeBeside(text, named.index, named.index + named[0].length);
}
