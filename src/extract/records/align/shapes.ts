const SHAPES: [name: string, pattern: RegExp][] = [
  ['price', /^[A-Z]{0,3}\p{Sc} ?\d[\d.,]*$|^\d[\d., ]*(?:\p{Sc}|元)$/u],
  [
    'date',
    /^\W?(?:\d{4}[-/.年]\d\d?[-/.月]\d|\d\d?[-/.]\d\d?[-/.]\d{4}|(?:\d\d? )?\p{L}{3,9}\.?,? (?:\d\d?,? )?\d{4}$)/u,
  ],
  [
    'date',
    /^(?:about )?(?:\d+|an?) ?[a-z]{1,7} ago$|^\d+ ?(?:秒|分钟|小时|天|周|个月|年)前$|^\d\d-\d\d(?: \d\d:\d\d)?$/i,
  ],
  ['display_url', /^(?:https?:\/\/|www\.)\S+$/],
  ['size', /^\d[\d.,]* ?[KMG]B$/i],
  ['time', /^\d\d?:\d\d(?::\d\d)? ?(?:[ap]m|h)?$/i],
  ['number', /^[-+#(]?\d[\d.,]*[%).]?$/],
];

/** What a value looks like. */
export const shapeOf = (value: string): string => SHAPES.find(([, pattern]) => pattern.test(value))?.[0] ?? 'text';
