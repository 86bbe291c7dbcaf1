import type { Node } from '../tree/index.ts';
import { badExample, type Case, casesOfField, isWantedRecord, type Wanted, type WantedRecord } from './examples.ts';
import { learnField, writeChoice } from './field.ts';
import type { Plain } from './fit.ts';
import { LearnError } from './learn-error.ts';
import { findList } from './list.ts';
import { quote, quoteKey } from './quote.ts';

/** What the scope is called at each level of nesting. */
const VARIABLES = ['page', 'item', 'part', 'piece', 'detail'];

const indent = (text: string): string => text.replaceAll('\n', '\n  ');

export const writeMembers = (members: [name: string, expression: string][]): string =>
  `{\n${members.map(([name, expression]) => `  ${quoteKey(name)}: ${indent(expression)},\n`).join('')}}`;

function kindOf(wanted: Wanted): string {
  if (Array.isArray(wanted)) return `a list of ${isWantedRecord(wanted[0]) ? 'records' : `${typeof wanted[0]}s`}`;
  return isWantedRecord(wanted) ? 'a record' : `a ${typeof wanted}`;
}

function writeField(name: string, cases: Case<Wanted>[], others: Node[], depth: number): string {
  const filled = cases.filter(({ wanted }) => wanted !== null && !(Array.isArray(wanted) && wanted.length === 0));
  if (filled.length === 0) return 'null';
  const kind = kindOf(filled[0].wanted);
  const odd = filled.find(({ wanted }) => kindOf(wanted) !== kind);
  if (odd)
    throw badExample(`${quote(name)} is ${kind} in ${filled[0].origin}, but ${kindOf(odd.wanted)} in ${odd.origin}.`);
  if (kind === 'a record') return writeRecord(filled as Case<WantedRecord>[], others, depth);
  if (kind === 'a list of records') return `(${writeList(filled as Case<WantedRecord[]>[], depth)})`;

  const choice = learnField(name, cases as Case<Plain>[], others);
  if (choice.rules.length > 0) return writeChoice(choice, VARIABLES[depth]);
  throw new LearnError(
    'no-rule',
    `No rule gives just the value of ${quote(name)} in ${filled[0].origin}. Try labelling a whole line or element.`,
  );
}

/** A record expression that gives each case's fields. */
export function writeRecord(cases: Case<WantedRecord>[], others: Node[], depth = 0): string {
  const names = [...new Set(cases.flatMap(({ wanted }) => Object.keys(wanted)))];
  if (names.length === 0) throw badExample('The examples name no field.');
  return writeMembers(names.map((name) => [name, writeField(name, casesOfField(cases, name), others, depth)]));
}

/** A select that gives the labelled records and all like them. */
export function writeList(lists: Case<WantedRecord[]>[], depth = 0): string {
  if (lists.every(({ wanted }) => wanted.length === 0)) throw badExample('The examples hold no record.');
  const { css, spansSiblings, cases, others } = findList(lists);
  const [item, found] = [VARIABLES[depth + 1], `${VARIABLES[depth]}.all(${quote(css)})`];
  const start = `${item}Start`;
  const bindings = spansSiblings
    ? `${start} in ${found},\n     ${item} = [tag: "div" / ${start} + ${start}.until(${quote(css)})]`
    : `${item} in ${found}`;
  return `select ${writeRecord(cases, others, depth + 1)}\nfrom ${bindings}`;
}
