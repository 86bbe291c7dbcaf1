import { lineOf } from '../learn/ancestry.ts';
import { selectorForAll } from '../learn/lists/lookalikes.ts';
import { rankedNames } from '../learn/rules/names.ts';
import { kindOf, pathsTo } from '../learn/rules/paths.ts';
import { byCost } from '../learn/ranking.ts';
import { childElements, type Node, pathOf, rootOf, selector } from '../tree/index.ts';

const ANCESTORS_TRIED = 8;

/** For one of many records: the record by its position, then the element by its name. */
function* byPosition(element: Node, page: Node): Generator<string> {
  const records = lineOf(element, page, ANCESTORS_TRIED).filter(({ parent }) => parent!.isElement);
  for (const record of records) {
    const position = `${kindOf(record)}:nth-child(${childElements(record.parent!).indexOf(record) + 1})`;
    const css = record === element ? position : `${position} ${kindOf(element)}`;
    if (position.includes('.')) yield css;
    yield `${rankedNames(record.parent!)[0].css} > ${css}`;
  }
}

/** A short selector that finds just this element, by the names that are most likely to last. */
export function selectorFor(element: Node): string {
  const page = rootOf(element);
  const isExact = (css: string): boolean => selector(css).one(page) === element && selector(css).all(page).length === 1;
  const byName = pathsTo(element, page)
    .toSorted(byCost)
    .map(({ css }) => css);
  const isCounted = (css: string): boolean => css.includes(':nth-');
  const candidates = [
    ...byName.filter((css) => !isCounted(css)),
    ...byPosition(element, page),
    ...byName.filter(isCounted),
  ];
  return candidates.find(isExact) ?? pathOf(element)!;
}

/** A selector for the element and those that play the same part elsewhere, with their number. */
export function selectorForLookalikes(element: Node): { css: string; count: number } {
  const page = rootOf(element);
  const css = selectorForAll([{ head: element, scope: page, spots: [] }], []) ?? selectorFor(element);
  return { css, count: selector(css).all(page).length };
}
