import { childElements, type Node, selector } from '../../tree/index.ts';
import { lineOf } from '../ancestry.ts';
import { remembered } from '../remember.ts';
import { type Css, isTelling, rankedNames, tagOf } from './names.ts';

/** Every path costs this much, so that a label beats all but the best of names. */
const BASE_COST = 1;
const LEVEL_COST = 0.15;
/** Counting siblings goes wrong when one is missing, and then gives a wrong value rather than none. */
const POSITION_COST = 1.5;
/** What a path from the record itself costs in place of an ancestor's name. */
const FROM_SCOPE_COST = 2;
const RECORD_DISCOUNT = 0.7;
/** Having no class tells a plain element from its marked siblings, such as a price from the old price. */
const UNCLASSED_COST = 3.3;
const NAMES_TRIED = 3;
const ANCESTORS_TRIED = 4;
const LONGEST_PATH = 24;

/** The element's class if it has a good one, else its tag. */
export const kindOf = remembered(
  (element) => rankedNames(element).find((name) => isTelling(name) && !name.css.startsWith('#'))?.css ?? tagOf(element),
);

/** What tells an element from the siblings before it. */
const stepTo = remembered((element): Css => {
  const kind = kindOf(element);
  const namesakes = childElements(element.parent!).filter(({ tag }) => tag === element.tag);
  const position = namesakes.indexOf(element);
  const isFirst = position === 0 || namesakes.find((each) => selector(kind).matches(each)) === element;
  if (isFirst) return { css: kind, cost: LEVEL_COST };
  return { css: `${tagOf(element)}:nth-of-type(${position + 1})`, cost: LEVEL_COST + POSITION_COST };
});

/**
 * Child steps down through `line`, which lists the deepest element first. With `isCounted`, the steps that need it
 * say which sibling they take.
 */
export function pathDown(line: Node[], isCounted: boolean): Css {
  const steps = line.map((element) => (isCounted ? stepTo(element) : { css: kindOf(element), cost: LEVEL_COST }));
  return steps.reduceRight((path, step) => ({ css: `${path.css} > ${step.css}`, cost: path.cost + step.cost }), {
    css: '',
    cost: 0,
  });
}

/** Selectors for an element below `scope`: by its own name, within a named ancestor, and by a path from one. */
export function pathsTo(element: Node, scope: Node, fieldName = ''): Css[] {
  const line = lineOf(element, scope, LONGEST_PATH);
  const own = rankedNames(element, fieldName).slice(0, NAMES_TRIED);
  if (element.attr('class') === null) own.push({ css: `${tagOf(element)}:not([class])`, cost: UNCLASSED_COST });
  // A record is small enough for a bare tag to say which of its parts is meant.
  const discount = (cost: number): number => (scope.isElement && !isTelling({ cost }) ? RECORD_DISCOUNT : 0);
  const paths = own.map(({ css, cost }) => ({ css, cost: BASE_COST + cost - discount(cost) }));
  const addPathsFrom = (start: Css, height: number): void => {
    for (const isCounted of [false, true]) {
      const { css, cost } = pathDown(line.slice(0, height), isCounted);
      paths.push({ css: (start.css + css).trim(), cost: BASE_COST + Math.max(start.cost, 0.5) + 0.6 + cost });
    }
  };

  let named = 0;
  for (let height = 1; height < line.length && named < ANCESTORS_TRIED; height++) {
    const [outer] = rankedNames(line[height], fieldName);
    const isTop = height === LONGEST_PATH - 1 || line[height].tag === 'body';
    if (outer.css === tagOf(line[height]) && !isTelling(outer) && height > 2 && !isTop) continue;
    if (isTelling(outer)) named++;
    for (const inner of own.filter(({ css }) => !css.startsWith('#'))) {
      const [better, worse] = [Math.min(outer.cost, inner.cost), Math.max(outer.cost, inner.cost)];
      const cost = BASE_COST + 0.7 * better + 0.3 * worse + 0.2 + LEVEL_COST * height;
      paths.push({ css: `${outer.css} ${inner.css}`, cost });
    }
    addPathsFrom(outer, height);
  }
  if (scope.isElement && line.at(-1)!.parent === scope) addPathsFrom({ css: '', cost: FROM_SCOPE_COST }, line.length);
  return paths;
}
