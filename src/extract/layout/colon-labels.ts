import { collapseSpaces, type Node } from '../../tree/index.ts';

const LONGEST_LABEL = 48;

/** Marks, in a line's text, where an inline element other than a link opens. Page text never holds a NUL. */
const OPENS = '\0';
/** A colon, but not the one in a time, a ratio or a URL. */
const COLON = /(?<!\d)[:：](?!\/\/)|[:：](?![\d/])/g;
/** What may come before a label that does not start its line. */
const LABEL_START = /\0|[|｜;；·•]|\s\/\s|[\u00a0\u3000]{2}(?=\S{2})|\s(?=\p{sc=Han}{2,6}\0?$)/gu;

const tidy = (text: string): string => collapseSpaces(text.replaceAll(OPENS, ''));
export const isLabelLike = (text: string): boolean =>
  text.length <= LONGEST_LABEL && /\p{L}/u.test(text) && !/[。！，]|[!,]\s/.test(text);

const opensElement = (node: Node): boolean =>
  node.prev === null && node.parent!.tag !== 'a' && node.parent!.parent?.tag !== 'a';

/** The last place in `text` from which the rest reads as a label, and where what came before it ends. */
function labelEnding(text: string, startsLine: boolean): { label: string; cut: number } | undefined {
  const from = Math.max(0, text.length - 4 * LONGEST_LABEL);
  const starts = [...text.slice(from).matchAll(LABEL_START)].map(({ 0: mark, index }) => [from + index, mark.length]);
  for (const [cut, length] of [...starts.toReversed(), ...(startsLine ? [[0, 0]] : [])]) {
    const label = tidy(text.slice(cut + length));
    // Inside a value, a label needs something before it: "Title: <i>Halo: Reach</i>" has only one.
    if (isLabelLike(label) && (startsLine || tidy(text.slice(0, cut)) !== '')) return { label, cut };
  }
  return undefined;
}

/** "Label: value", once or several times on a line. */
export function splitAtColons(line: Node[]): { label: string; value: string }[] {
  const text = line.map((node) => (opensElement(node) ? OPENS : '') + node.data).join('');
  const found: { label: string; start: number; end: number }[] = [];
  let afterColon = 0;
  for (const { index } of text.matchAll(COLON)) {
    const ending = labelEnding(text.slice(afterColon, index), afterColon === 0);
    if (ending) {
      if (found.length > 0) found.at(-1)!.end = afterColon + ending.cut;
      found.push({ label: ending.label, start: index + 1, end: text.length });
    }
    afterColon = index + 1;
  }
  return found.map(({ label, start, end }) => ({
    label,
    value: tidy(text.slice(start, end)).replace(/\s*[|｜·•]$/, ''),
  }));
}
