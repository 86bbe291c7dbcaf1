// Turns the elements that someone has clicked and named into examples for `learn`.
import { selectorFor, selectorForLookalikes } from '../../explore/selectors.ts';
import { findNumber } from '../../extract/typed/number.ts';
import { Fault } from '../../language/index.ts';
import { commonAncestor, lineOf } from '../../learn/ancestry.ts';
import { type Example, learn, LearnError, type WantedRecord } from '../../learn/index.ts';
import { type Node, selector, textOf, urlOf } from '../../tree/index.ts';
import type { PickedElement, PickInput, Reading } from '../schema.generated.ts';
import { numberingOf } from './node-ids.ts';
import { closestTo } from './origins.ts';

type Pick = Omit<PickInput, 'node'> & { element: Node };

/** A number is offered only for a text as short as a price or a count with its unit. */
const LONGEST_NUMBER_TEXT = 40;

function numberIn(element: Node): number | null {
  const text = textOf(element);
  return text.length > LONGEST_NUMBER_TEXT ? null : (findNumber(text)?.value ?? null);
}

function linkAround(element: Node): string | null {
  const link = lineOf(element).find(({ tag }) => tag === 'a');
  return link === undefined ? null : urlOf(link);
}

const READERS: Record<Reading, (element: Node) => string | number | null> = {
  text: (element) => textOf(element) || null,
  number: numberIn,
  image: (element) => (element.tag === 'img' ? urlOf(element) : null),
  link: linkAround,
};

function elementAt(page: Node, id: number): Node | null {
  const node: Node | undefined = numberingOf(page).nodes[id];
  return node?.isElement ? node : null;
}

const lookalikesOf = (element: Node, page: Node): Node[] => selector(selectorForLookalikes(element).css).all(page);

export function describeElement(page: Node, id: number): PickedElement | null {
  const element = elementAt(page, id);
  if (element === null) return null;
  const values = (Object.keys(READERS) as Reading[]).flatMap((reading) => {
    const value = READERS[reading](element);
    return value === null ? [] : { reading, value: String(value) };
  });
  const lookalikes = lookalikesOf(element, page).flatMap((each) => numberingOf(page).idOf(each) ?? []);
  return { selector: selectorFor(element), lookalikes, values };
}

function byName(picks: Pick[]): Pick[][] {
  const names = new Set(picks.map(({ name }) => name));
  return [...names].map((name) => picks.filter((pick) => pick.name === name));
}

/** A name that one record has twice, such as a tag, is a list. */
function recordOf(picks: Pick[]): WantedRecord {
  const fields = byName(picks).map((group) => {
    const values = group.map(({ element, reading }) => READERS[reading](element));
    return [group[0].name, group.length === 1 ? values[0] : values.filter((value) => value !== null)];
  });
  return Object.fromEntries(fields) as WantedRecord;
}

/** The first name that is picked twice marks the records. Each other pick joins the record that it is closest to. */
function exampleOf(page: Node, picks: Pick[]): Example {
  const marks = byName(picks).find((group) => group.length > 1);
  if (marks === undefined) return { page, fields: recordOf(picks) };

  const { idOf } = numberingOf(page);
  const inPageOrder = (a: Node, b: Node): number => idOf(a)! - idOf(b)!;
  const marked = marks.map(({ element }) => element);
  const heads = [...new Set([...marked, ...lookalikesOf(marked[0], page)])].toSorted(inPageOrder);
  const list = heads.reduce(commonAncestor);
  const outside = picks.filter(({ element }) => !lineOf(element).includes(list));

  const members = new Map(marks.map((mark) => [mark.element, [mark]]));
  for (const pick of picks.filter((each) => !marks.includes(each) && !outside.includes(each))) {
    const head = closestTo(pick.element, heads, page);
    members.set(head, [...(members.get(head) ?? [{ ...marks[0], element: head }]), pick]);
  }
  const records = [...members.keys()].toSorted(inPageOrder).map((head) => recordOf(members.get(head)!));
  return outside.length === 0 ? { page, records } : { page, fields: { ...recordOf(outside), items: records } };
}

export function learnFrom(page: Node, given: PickInput[]): string {
  const picks = given.map(({ node, ...pick }): Pick => {
    const element = elementAt(page, node);
    if (element === null) throw new Fault('bad-value', `The page has no element with the id ${node}.`);
    return { ...pick, element };
  });
  try {
    return learn([exampleOf(page, picks)]);
  } catch (error) {
    throw error instanceof LearnError ? new Fault('bad-value', error.message) : error;
  }
}
