// The network knows features by their place in the row, so any change in this folder needs it to be trained again.
import type { Survey } from '../survey.ts';
import { putLinks, putMarkup, putWording } from './own.ts';
import { putPageType } from './page-type.ts';
import { Passage } from './passage.ts';
import { Position } from './position.ts';
import { FeatureRow } from './row.ts';
import { Surroundings } from './surroundings.ts';

export type { FeatureRow };

const MOST_FEATURES = 256;
const row = new FeatureRow(MOST_FEATURES);

/** Hands over the features of each line but menu links, in one row that is written again for the next. */
export function describeLines(page: Survey, take: (row: FeatureRow, line: number) => void): void {
  if (page.facts.length === 0) return;
  const surroundings = new Surroundings(page);
  const position = new Position(page);
  const passage = new Passage(page);
  row.clear();
  putPageType(row, page);
  const { size, width } = row;
  page.facts.forEach((fact, at) => {
    if (fact.isMenuLink) return;
    row.size = size;
    row.width = width;
    putWording(row, fact);
    putLinks(row, fact);
    putMarkup(row, fact, page);
    surroundings.put(row, at);
    position.put(row, at);
    passage.put(row, at);
    take(row, at);
  });
}
