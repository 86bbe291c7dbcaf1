import { collapseSpaces, type Node } from '../tree/index.ts';
import { lineOf } from './ancestry.ts';
import type { Case } from './examples.ts';
import { type Choice, learnField, writeChoice } from './field.ts';
import type { Plain } from './fit.ts';
import { LearnError } from './learn-error.ts';
import { isLabelLike, labelEnding, withoutColon } from './rules/labels.ts';
import { isTelling, rankedNames, wordsOf } from './rules/names.ts';
import { kindOf } from './rules/paths.ts';
import { indexOf } from './text-index.ts';
import { writeMembers } from './write.ts';

/** A text node, or one side of the colon in it. */
interface Token {
  text: string;
  node: Node;
  /** The kinds of element that it is in. */
  setting: string;
}

/** A gap in the template, and what each page fills it with. */
interface Slot {
  /** The template's text just before it, if that reads as a label. */
  label: string | null;
  node: Node;
  fillings: string[][];
}

/** Pages are compared up to this many; more add time and little else. */
const MOST_PAGES = 8;
const MOST_FIELDS = 40;
/** Rules dearer than this count siblings or search text, and are more often noise than fields. */
const MOST_COST = 6;
const SETTING_DEPTH = 3;
/** A slot with the same few texts on every page is several fields; with more, or a varying number, a list. */
const MOST_FIELDS_IN_SLOT = 6;
const MOST_NAME_WORDS = 4;

function tokensOf(page: Node): Token[] {
  return indexOf(page).shown.nodes.flatMap((node) => {
    const setting = lineOf(node.parent!, page, SETTING_DEPTH).map(kindOf).join('<');
    const text = collapseSpaces(node.data).replace(/^[:：]\s*|\s*\|$/g, '');
    const colon = text.search(/：|:\s/) + 1;
    const label = lineOf(node, page, SETTING_DEPTH).some(({ tag }) => /^(?:a|h1)$/.test(tag))
      ? null
      : labelEnding(text.slice(0, colon));
    const pieces = label?.length === colon ? [label, text.slice(colon).trim()] : [text];
    return pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece)).map((piece) => ({ text: piece, node, setting }));
  });
}

/** Whether a token belongs to the template: it is on every page, or is a label on several. */
function templateTest(pages: Token[][]): (token: Token) => boolean {
  const keyOf = ({ setting, text }: Token): string => `${setting} ${text}`;
  const counts = new Map<string, number>();
  for (const key of pages.flatMap((tokens) => [...new Set(tokens.map(keyOf))]))
    counts.set(key, (counts.get(key) ?? 0) + 1);
  return (token) => counts.get(keyOf(token)) === pages.length || labelEnding(token.text) === token.text;
}

/** Groups what is not template by the template text before it and the elements around it. */
function slotsOf(pages: Token[][]): Slot[] {
  const isTemplate = templateTest(pages);
  const slots = new Map<string, Slot>();
  pages.forEach((tokens, pageNumber) => {
    let landmark: Token | undefined;
    tokens.forEach((token, at) => {
      if (isTemplate(token)) {
        landmark = token;
        return;
      }
      const { text, node, setting } = token;
      const label =
        landmark !== undefined && tokens[at - 1] === landmark && isLabelLike(landmark.text) ? landmark : null;
      const key = `${landmark?.setting} ${landmark?.text} ${setting}`;
      if (!slots.has(key))
        slots.set(key, { label: label && labelOf(label, token), node, fillings: pages.map(() => []) });
      slots.get(key)!.fillings[pageNumber].push(text);
    });
  });
  return [...slots.values()];
}

/** The text before a value names it if it ends in a colon, or is close by and no link. */
function labelOf({ text, node }: Token, value: Token): string | null {
  const around = lineOf(node, null, SETTING_DEPTH + 1);
  const isClose = lineOf(value.node, null, SETTING_DEPTH + 1).some((each) => around.includes(each));
  const isLink = around.some(({ tag }) => tag === 'a');
  return text !== withoutColon(text) || (isClose && !isLink) ? text : null;
}

function nameOf({ label, node }: Slot): string {
  const line = lineOf(node.parent!, null, SETTING_DEPTH).filter(({ isElement }) => isElement);
  if (line.some(({ tag }) => tag === 'h1')) return 'title';
  const named = line
    .flatMap((element) => rankedNames(element).filter(isTelling))
    .map(({ css }) => /[.#'](.+)/.exec(css)?.[1]);
  const words = wordsOf(label ?? named.find((name) => name !== undefined) ?? '');
  return words.slice(0, MOST_NAME_WORDS).join('_') || (line[0]?.tag === 'a' ? 'link' : 'text');
}

/** The labels that a slot stands for, one list for each field. */
function labelsOf({ fillings, label }: Slot): Plain[][] {
  const counts = fillings.map(({ length }) => length).filter((count) => count > 0);
  if (counts.length < (label === null ? Math.max(2, fillings.length / 2) : 2)) return [];
  const nth = (at: number): Plain[] => fillings.map((texts) => texts[at] ?? null);
  const isFixed = counts.every((count) => count === counts[0]) && counts[0] <= MOST_FIELDS_IN_SLOT;
  return isFixed ? Array.from({ length: counts[0] }, (_, at) => nth(at)) : [fillings, nth(0)];
}

interface Field {
  name: string;
  choice: Choice;
  values: string;
}

function fieldsOf(slot: Slot, pages: Omit<Case<null>, 'wanted'>[]): Field[] {
  const name = nameOf(slot);
  const fields: Field[] = [];
  for (const labels of labelsOf(slot)) {
    // An empty slot may only mean that the text before it differs, so it is not taken as a missing value.
    const cases = pages
      .map((page, at) => ({ ...page, wanted: labels[at] }))
      .filter((_, at) => slot.fillings[at].length > 0);
    if (new Set(cases.map(({ wanted }) => String(wanted))).size < 2) continue;
    const choice = learnField(name, cases, [], MOST_COST);
    if (choice.right < cases.length || choice.rules.length === 0 || choice.cost > MOST_COST) continue;
    fields.push({ name, choice, values: JSON.stringify(labels) });
    if (Array.isArray(labels[0])) break;
  }
  return fields;
}

/** Compares pages of one template, as RoadRunner does. What varies between them becomes the fields of a record. */
export function writeTemplate(examples: Omit<Case<null>, 'wanted'>[]): string {
  if (examples.length < 2) {
    throw new LearnError('bad-example', 'Label some values on the page, or give two or more pages of one template.');
  }
  const pages = examples.slice(0, MOST_PAGES);
  const fields = slotsOf(pages.map(({ scope }) => tokensOf(scope))).flatMap((slot) => fieldsOf(slot, pages));
  const seen = new Set<string>();
  const isNew = (key: string): boolean => seen.size < seen.add(key).size;
  const distinct = fields
    .toSorted((a, b) => a.choice.cost - b.choice.cost)
    .filter(({ values, choice }) => isNew(values) && isNew(writeChoice(choice, '')));
  const kept = new Set(distinct.slice(0, MOST_FIELDS));
  if (kept.size === 0) {
    throw new LearnError(
      'nothing-varies',
      'The pages share no spot whose text varies. Are they different pages of one template?',
    );
  }
  const uses = new Map<string, number>();
  return writeMembers(
    fields
      .filter((field) => kept.has(field))
      .map(({ name, choice }) => {
        const use = uses.set(name, (uses.get(name) ?? 0) + 1).get(name);
        return [use === 1 ? name : `${name}_${use}`, writeChoice(choice, 'page')];
      }),
  );
}
