import { childElements, childNodes, isBlank, type Node, previousElement, selector, Trait } from '../../tree/index.ts';
import { commonAncestor, lineOf } from '../ancestry.ts';
import type { Scalar } from '../examples.ts';
import type { Place } from '../places.ts';
import { containsTest } from '../quote.ts';
import { spanOf } from '../spans.ts';
import { type Label, labelsOf, landmarksTo, withoutColon } from './labels.ts';
import { type Css, isTelling, rankedNames, wordsOf } from './names.ts';
import { kindOf, pathsTo } from './paths.ts';
import { call, index, NODES_FIELD, type Rule, writeSteps } from './rule.ts';

/** A rule that leads to the text around a value. A cut may still have to follow it. */
export interface Locator extends Rule {
  /** The selector that it starts with, if it is a fault for that to match several things. */
  css?: string;
  /** A rule on the same label or named element, which is safe to try when this one finds nothing. */
  backup?: Rule;
}

export interface Search {
  scope: Node;
  fieldName: string;
  isList: boolean;
  /** Whether a second example will show up a label that is really data. */
  canConfirm: boolean;
  neighbours: string[];
}

const COSTS = {
  landmark: 0.5,
  itemLandmark: -0.7,
  echo: 4,
  textAfter: 0.6,
  unit: 0.7,
  ownText: 0.8,
  edgeNode: 1,
  innerNode: 2.5,
  aside: 1.5,
};
/** Searching a whole page's text is a last resort, but a record's text is short. */
const WHOLE_SCOPE_COSTS = { page: 5, record: 3 };
/** Menus and trails repeat a page's values, often in shortened form. */
const ASIDE = /crumb|\bnav|menu|related|similar|recommend|sidebar|footer/i;
const ASIDE_REACH = 5;
const UNIT = /^\D{0,4}[\d.,]+\s?([a-z]{3,}\b|(?![千万亿])\p{sc=Han})/u;

const isAside = (element: Node): boolean =>
  /^(?:nav|aside|footer|select)$/.test(element.tag) || ASIDE.test(`${element.attr('id')} ${element.attr('class')}`);

/** Ways to narrow an element down to the one text node that the value is in. */
function narrowings({ element, text }: Place, isList: boolean): Rule[] {
  const children = childElements(element);
  if (text === undefined || text.first !== text.last || children.length === 0) return [];
  const rules: Rule[] = [];
  const kinds = new Set(children.filter(({ first }) => first !== null).map(({ tag }) => tag));
  if (kinds.size > 0) rules.push({ steps: [call('without', '*')], cost: COSTS.ownText });
  if (isList) return rules;
  const siblings = childNodes(element);
  const at = siblings.indexOf(text.run.nodes[text.first]);
  const fromEnd = at - siblings.length;
  rules.push({ steps: [NODES_FIELD, index(at)], cost: at === 0 ? COSTS.edgeNode : COSTS.innerNode });
  rules.push({ steps: [NODES_FIELD, index(fromEnd)], cost: (fromEnd === -1 ? COSTS.edgeNode : COSTS.innerNode) + 0.2 });
  return rules;
}

function bySelector(place: Place, paths: Css[], { isList }: Search): Locator[] {
  const endings = [{ steps: place.read ? [place.read] : [], cost: 0 }, ...narrowings(place, isList)];
  return paths.flatMap(({ css, cost }) => {
    const find = call(isList ? 'all' : 'one', css);
    return endings.map((ending) => ({ steps: [find, ...ending.steps], cost: cost + ending.cost, css }));
  });
}

const singular = (label: string): string => label.replace(/^([a-z]{3,}[^s])(?<!ie)s$/i, '$1');

/** Whether rows like this one put links or notes after their text, as this one may on another page. */
function hasTrailingRows(row: Node): boolean {
  const trails = (other: Node): boolean => {
    const [label, value, trailer] = childNodes(other).filter((node) => !isBlank(node));
    return other.tag === row.tag && trailer?.tag === 'a' && label.isElement && value.isText;
  };
  return row.parent !== null && childElements(row.parent).some(trails);
}

/** Paths that pick among siblings by the unit after a number, as in "27 mpg", and not by position. */
function byUnit({ text }: Place, wanted: Scalar, paths: Css[]): Css[] {
  if (text === undefined || !/\d/.test(String(wanted))) return [];
  const { data } = text.run.nodes[text.first];
  const unit = UNIT.exec(data.slice(spanOf(data, wanted)?.start))?.[1];
  return unit ? paths.map(({ css, cost }) => ({ css: css + containsTest(unit), cost: cost + COSTS.unit })) : [];
}

function byLabel(place: Place, label: Label, search: Search): Locator[] {
  const { element, text } = place;
  const name = withoutColon(label.text);
  const field = { steps: [call('field', name)], cost: label.cost };
  const locators: Locator[] = [field];
  const add = (paths: Css[], cost: number, backup?: Rule): void => {
    for (const { steps, cost: own } of bySelector(place, paths, search)) {
      locators.push({ steps, cost: own + label.cost + cost, backup });
    }
  };
  add(landmarksTo(element, label, search.scope), COSTS.landmark);
  // Where there is one link or list item, another page has several, under a label in the plural.
  const isItem =
    element.tag === 'a' ||
    element.parent?.tag === 'a' ||
    (element.tag === 'li' && commonAncestor(label.node, element) !== element);
  if (isItem && !label.isFar) {
    add(
      landmarksTo(element, label, search.scope, singular(name)),
      COSTS.itemLandmark,
      search.isList ? undefined : field,
    );
  }

  const marker = text && previousElement(text.run.nodes[text.first]);
  if (marker && !search.isList && lineOf(label.node, element, ASIDE_REACH).includes(marker)) {
    const steps = [call('one', kindOf(marker) + containsTest(label.text)), call('until', '*'), index(0)];
    locators.push({ steps, cost: label.cost + COSTS.textAfter * (hasTrailingRows(element) ? -1 : 1), backup: field });
  }
  return locators.map((locator) => ({ ...locator, label: name, isGuess: !label.isMarked }));
}

function byScope(place: Place, { scope, isList }: Search): Locator[] {
  if (place.element === scope) {
    const whole = { steps: place.read ? [place.read] : [], cost: 1 };
    return [
      whole,
      ...narrowings(place, isList).map((rule) => ({ ...rule, cost: rule.cost + WHOLE_SCOPE_COSTS.record })),
    ];
  }
  if (place.text === undefined) return [];
  return [{ steps: [], cost: WHOLE_SCOPE_COSTS[scope.traits & Trait.Document ? 'page' : 'record'] }];
}

/** Tests whether a rule spells out one of the values, as `li.genre-puzzle` does, and so holds only for this page. */
function echoTest(values: Scalar[]): (rule: Rule) => boolean {
  const spaced = (text: string): string => ` ${wordsOf(text).join(' ')} `;
  const phrases = values.map((value) => spaced(String(value))).filter((phrase) => phrase.trim().length > 3);
  return ({ steps }) => {
    const spelled = spaced(writeSteps(steps));
    return phrases.some((phrase) => spelled.includes(phrase));
  };
}

/** A value that is a link on these pages may be plain text on others, in the same named element. */
function unlinked({ element, text }: Place, { scope, fieldName, isList }: Search): Rule | undefined {
  const { parent } = element;
  if (text === undefined || element.tag !== 'a' || isList || scope.isElement || !parent?.isElement) return undefined;
  const [name] = rankedNames(parent, fieldName);
  const isOnly = isTelling(name) && selector(name.css).all(scope).length === 1;
  return isOnly ? { steps: [call('one', name.css)], cost: name.cost } : undefined;
}

/** Every way that is worth trying to get from the scope to a place. */
export function locatorsOf(place: Place, wanted: Scalar, search: Search): Locator[] {
  const { scope, fieldName, canConfirm } = search;
  const { element } = place;
  const paths = element === scope ? [] : pathsTo(element, scope, fieldName);
  const echoes = echoTest([wanted, ...search.neighbours]);
  const backup = unlinked(place, search);
  const locators = [
    ...bySelector(place, [...paths, ...byUnit(place, wanted, paths)], search).map((each) => ({ ...each, backup })),
    ...labelsOf(place, wanted, fieldName, canConfirm).flatMap((label) => byLabel(place, label, search)),
    ...byScope(place, search),
  ];
  const cost = place.cost + (lineOf(element, scope, ASIDE_REACH).some(isAside) ? COSTS.aside : 0);
  return locators.map((locator) => ({
    ...locator,
    cost: locator.cost + cost + (echoes(locator) ? COSTS.echo : 0),
  }));
}
