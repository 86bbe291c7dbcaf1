import nthCheck from 'nth-check';
import { NodeMemo } from '../memo.ts';
import type { Node } from '../node.ts';
import { Trait } from '../traits.ts';
import { childElements, nextElement, parentElement, previousElement } from '../walk.ts';
import { containsTest } from './contains.ts';
import { anyAlong, countAlong, createMemory, type Step, type Test } from './search.ts';
import { SelectorError } from './selector-error.ts';

const FIELDS = ':is(input, select, textarea)';
const CONTROLS = ':is(button, input, select, textarea, optgroup, option, fieldset)';
const TYPED_IN = `:is(textarea, input:not([type=hidden], [type=checkbox], [type=radio], [type=file], [type=range],
  [type=color], [type=submit], [type=reset], [type=button], [type=image]))`;
const NOTHING = ':not(*)';

/** Pseudo-classes that are short for another selector. */
export const ALIASES = new Map<string, string>([
  ['any-link', ':is(a, area)[href]'],
  ['link', ':any-link'],
  ['only-child', ':first-child:last-child'],
  ['first-of-type', ':nth-of-type(1)'],
  ['last-of-type', ':nth-last-of-type(1)'],
  ['only-of-type', ':first-of-type:last-of-type'],
  [
    'checked',
    `input:is([type=checkbox], [type=radio])[checked], option[selected],
     select:not([multiple], :has([selected])) > option:first-of-type`,
  ],
  [
    'disabled',
    `${CONTROLS}[disabled], optgroup[disabled] > option,
     fieldset[disabled] ${CONTROLS}:not(option, optgroup, fieldset[disabled] > legend:first-of-type *)`,
  ],
  ['enabled', `${CONTROLS}:not(:disabled)`],
  ['required', `${FIELDS}[required]`],
  ['optional', `${FIELDS}:not([required])`],
  ['read-write', `${TYPED_IN}:not([readonly], :disabled), [contenteditable=""], [contenteditable=true i]`],
  ['read-only', ':not(:read-write)'],
  ['placeholder-shown', 'input[placeholder]:not([value]:not([value=""])), textarea[placeholder]:empty'],
  ['open', ':is(details, dialog)[open]'],
  // A saved page has no pointer, focus or history.
  ...['active', 'focus', 'focus-visible', 'focus-within', 'hover', 'target', 'visited'].map(
    (name): [string, string] => [name, NOTHING],
  ),
]);

function isEmpty(element: Node): boolean {
  for (let child = element.traits & Trait.Inert ? null : element.first; child !== null; child = child.next) {
    if (child.isElement || (child.isText && /[^\t\n\f\r ]/.test(child.data))) return false;
  }
  return true;
}

const isRoot = (element: Node): boolean => parentElement(element) === null;

export const PLAIN_TESTS = new Map<string, Test>([
  ['first-child', (element) => previousElement(element) === null],
  ['last-child', (element) => nextElement(element) === null],
  ['empty', isEmpty],
  ['root', isRoot],
  ['scope', (element, scope) => element === scope || (scope.traits & Trait.Document ? isRoot(element) : false)],
]);

/** Tests an attribute that elements inherit from the nearest ancestor that has it. */
function inherited(name: string, holds: (value: string) => boolean): Test {
  const hasIt: Test = (element) => element.hasAttr(name);
  const step: Step = (element) => (hasIt(element, element) ? null : parentElement(element));
  const test: Test = (element) => hasIt(element, element) && holds(element.attr(name)!.toLowerCase());
  const above = anyAlong(step, test, createMemory(false));
  return (element, scope) => test(element, scope) || above(element, scope);
}

export const ARGUMENT_TESTS = new Map<string, (argument: string) => Test>([
  ['contains', containsTest],
  [
    'lang',
    (argument) => {
      const ranges = argument.toLowerCase().match(/[\w-]+/g) ?? [];
      return inherited('lang', (lang) => ranges.some((range) => `${lang}-`.startsWith(`${range}-`)));
    },
  ],
  [
    'dir',
    (argument) => {
      const isRightToLeft = inherited('dir', (direction) => direction === 'rtl');
      return (element, scope) => (isRightToLeft(element, scope) ? 'rtl' : 'ltr') === argument.trim().toLowerCase();
    },
  ],
]);

function formula(written: string): (index: number) => boolean {
  try {
    return nthCheck(written);
  } catch {
    throw new SelectorError(`"${written}" is not a position such as 2, odd or 3n+1`);
  }
}

/** `:nth-child(An+B of S)` and its mirror image. */
export function nthChild(written: string, fromEnd: boolean, among: Test, dependsOnScope: boolean): Test {
  const fits = formula(written);
  const position = countAlong(fromEnd ? nextElement : previousElement, among, createMemory(dependsOnScope));
  return (element, scope) => among(element, scope) && fits(position(element, scope) - 1);
}

export function nthOfType(written: string, fromEnd: boolean): Test {
  const fits = formula(written);
  const indexes = new NodeMemo<number>();
  return (element) => {
    if (!indexes.has(element)) {
      // All the siblings are numbered at once, so that a long row is counted only once.
      const siblings = element.parent === null ? [element] : childElements(element.parent);
      const counts = new Map<string, number>();
      for (const sibling of fromEnd ? siblings.toReversed() : siblings) {
        const index = counts.get(sibling.tag) ?? 0;
        indexes.set(sibling, index);
        counts.set(sibling.tag, index + 1);
      }
    }
    return fits(indexes.get(element)!);
  };
}
