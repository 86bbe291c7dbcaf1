import { Fault, type Span } from '../query-error.ts';

export function stringLiteral(written: string, span: Span): string {
  const badEscape = /^(?:[^\\]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*/.exec(written)![0].length;
  if (badEscape < written.length) {
    const start = span.start + badEscape;
    const advice = 'Write \\\\ for a backslash, or use a regular expression such as /\\d+/.';
    throw new Fault('syntax', `Strings take only JSON escapes. ${advice}`, { start, end: start + 2 });
  }
  return JSON.parse(written.replace(/\p{Cc}/gu, (control) => JSON.stringify(control).slice(1, -1))) as string;
}

export function numberLiteral(written: string, span: Span): number {
  if (!Number.isFinite(Number(written))) throw new Fault('syntax', 'This number is too large.', span);
  return Number(written);
}

export function regexLiteral(source: string, flags: string, span: Span): RegExp {
  if (/[^gimsu]/.test(flags)) throw new Fault('bad-pattern', 'A pattern takes only the flags i, m, s and u.', span);
  // Each function already says whether it takes the first match or all of them.
  const kept = flags.replace(/[gu]/g, '');
  try {
    return new RegExp(source, `${kept}u`);
  } catch (strict) {
    try {
      // Unicode mode refuses harmless escapes such as \- and \", which people write all the time.
      if (flags.includes('u') || /\\[pPu]\{/.test(source)) throw strict;
      return new RegExp(source, kept);
    } catch (error) {
      const reason = (error as Error).message.split(': ').at(-1)!.toLowerCase();
      throw new Fault('bad-pattern', `This is not a regular expression: ${reason}.`, span);
    }
  }
}
