export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

const globals = new WeakMap<RegExp, RegExp>();

/** A pattern that finds every match. Text is taken literally. */
export function everyMatch(pattern: RegExp | string, literalFlags = ''): RegExp {
  if (typeof pattern === 'string') return new RegExp(escapeRegExp(pattern), `gu${literalFlags}`);
  return globals.get(pattern) ?? globals.set(pattern, new RegExp(pattern, `${pattern.flags}g`)).get(pattern)!;
}
