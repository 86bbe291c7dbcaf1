import {
  childElements,
  collapseSpaces,
  isBlank,
  isHidden,
  nextElement,
  type Node,
  previousElement,
  textOf,
  Trait,
} from '../../tree/index.ts';
import { linesOf } from './lines.ts';

/** A label and what follows it. */
export interface Labelled {
  label: string;
  /** The text beside the label, or the block after it. */
  value: string | Node | null;
  /** Whether the markup says that it is a label, rather than it merely being short and first. */
  isMarked: boolean;
  /** The text node that starts its line. */
  at: Node;
}

const LONGEST_LABEL = 48;
const BOX = Trait.Block | Trait.Boxed;

/** Marks, in a line's text, where an inline element other than a link opens. Page text never holds a NUL. */
const OPENS = '\0';
/** A colon, but not the one in a time, a ratio or a URL. */
const COLON = /(?<!\d)[:：](?!\/\/)|[:：](?![\d/])/g;
/** What may come before a label that does not start its line. */
const LABEL_START = /\0|[|｜;；·•]|\s\/\s|[\u00a0\u3000]{2}(?=\S{2})|\s(?=\p{sc=Han}{2,6}\0?$)/gu;

const tidy = (text: string): string => collapseSpaces(text.replaceAll(OPENS, ''));
const isLabelLike = (text: string): boolean =>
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
function splitAtColons(text: string): { label: string; value: string }[] {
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

const isSeen = (node: Node): boolean =>
  node.isText ? !isBlank(node) : node.isElement && !isHidden(node) && !(node.traits & Trait.LineBreak);

function seenAfter(node: Node): Node | null {
  let sibling = node.next;
  while (sibling !== null && !isSeen(sibling)) sibling = sibling.next;
  return sibling;
}

/** In a row of headers, a header's value is the cell below it. */
function cellBelow(header: Node, columns: Map<Node, Node | null>): Node | null | undefined {
  if (!columns.has(header)) {
    const row = header.parent!;
    const headers = childElements(row);
    const nextRow =
      nextElement(row) ?? (row.parent && nextElement(row.parent) && childElements(nextElement(row.parent)!)[0]);
    const cells = nextRow ? childElements(nextRow) : [];
    const isHeaderRow =
      headers.length > 1 && headers.every(({ tag }) => tag === 'th') && cells.some(({ tag }) => tag === 'td');
    headers.forEach((each, at) => columns.set(each, isHeaderRow ? (cells[at] ?? null) : each));
  }
  return columns.get(header) === header ? undefined : columns.get(header);
}

/** For a label that ends its line: the element that it fills, and the block or line that comes next. */
function blockAfter(
  lines: Node[][],
  at: number,
  root: Node,
  columns: Map<Node, Node | null>,
): [Node, Labelled['value']] {
  let label = lines[at].findLast((node) => !isBlank(node))!;
  let next: Node | null = null;
  while (label !== root) {
    const below = label.tag === 'th' ? cellBelow(label, columns) : undefined;
    if (below !== undefined) return [label, below];
    next = seenAfter(label);
    // Help icons and the like stand between a label and its value.
    while (next !== null && !(next.traits & BOX) && textOf(next) === '') next = seenAfter(next);
    if (next !== null || label.traits & Trait.Boxed || label.tag === 'dd' || label.tag === 'li') break;
    label = label.parent!;
  }
  if (label.tag === 'dt' && next?.tag === 'dt') next = null;
  if (next === null || next.traits & BOX) return [label, next];
  return [label, tidy(lines[at + 1]?.map(({ data }) => data).join('') ?? '')];
}

/** Whether two elements are all that their parent holds, as a label and its value often are. */
const isFirstOfTwo = (element: Node): boolean =>
  element.isElement &&
  previousElement(element) === null &&
  nextElement(element) !== null &&
  seenAfter(nextElement(element)!) === null;

const isInLink = (text: Node): boolean => text.parent!.tag === 'a' || text.parent!.parent?.tag === 'a';

/** Everything below `root` that could be a label, in document order. */
function* labelled(root: Node): Generator<Labelled> {
  const lines = linesOf(root);
  const columns = new Map<Node, Node | null>();
  for (const [index, line] of lines.entries()) {
    const [at] = line;
    const text = line.map((node) => (opensElement(node) ? OPENS : '') + node.data).join('');
    const inline = splitAtColons(text);
    for (const [position, { label, value }] of inline.entries()) {
      const endsLine = value === '' && position === inline.length - 1;
      yield { label, value: endsLine ? blockAfter(lines, index, root, columns)[1] : value, isMarked: true, at };
    }
    if (inline.length > 0) continue;

    const whole = tidy(text);
    if (isLabelLike(whole)) {
      const [element, value] = blockAfter(lines, index, root, columns);
      const isTerm = element.tag === 'dt' || element.tag === 'th';
      if (isTerm || !isInLink(at)) yield { label: whole, value, isMarked: isTerm || isFirstOfTwo(element), at };
    }
    // <b>Label</b> value, with no colon.
    const lead = tidy(at.data);
    const rest = tidy(
      line
        .slice(1)
        .map(({ data }) => data)
        .join(''),
    );
    if (rest !== '' && isLabelLike(lead) && !isInLink(at)) {
      yield { label: lead, value: rest, isMarked: !(at.parent!.traits & BOX) && isFirstOfTwo(at.parent!), at };
    }
  }
}

const valueText = ({ value }: Labelled): string | null =>
  (typeof value === 'object' && value ? textOf(value) : value) || null;

const comparable = (label: string): string =>
  label
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\s+|:\s*$/g, '');

/** What follows the first label that equals `wanted`, case, spaces and colon aside, or that matches it. */
export function field(root: Node, wanted: RegExp | string): string | null {
  const key = typeof wanted === 'string' ? comparable(wanted) : '';
  for (const each of labelled(root)) {
    if (typeof wanted === 'string' ? comparable(each.label) === key : wanted.test(each.label)) return valueText(each);
  }
  return null;
}

function isWithin(node: Node, container: Node): boolean {
  let at: Node | null = node;
  while (at !== null && at !== container && at !== container.parent) at = at.parent;
  return at === container;
}

/** Every marked label with its value. Of two labels that are the same, the first counts. */
export function pairs(root: Node): Record<string, string | null> {
  const found = new Map<string, Labelled>();
  let block: Labelled | null = null;
  for (const each of labelled(root)) {
    if (!each.isMarked) continue;
    if (block !== null && isWithin(each.at, block.value as Node)) {
      // A definition or cell is all value; any other block with labels inside is a section under a heading.
      if (/^(?:dd|td)$/.test((block.value as Node).tag)) continue;
      if (found.get(block.label) === block) found.delete(block.label);
    }
    if (!found.has(each.label)) found.set(each.label, each);
    block = typeof each.value === 'object' && each.value !== null ? each : null;
  }
  return Object.fromEntries([...found].map(([label, each]) => [label, valueText(each)]));
}
