// From the network's scores to the lines that are kept.
import { describeLines } from './features/index.ts';
import { Handicaps } from './handicaps.ts';
import { logistic, type Network, scoreOf } from './network.ts';
import type { Survey } from './survey.ts';

/** How far a line's score is drawn towards the mean of the lines that the same template made. */
const FAMILY_PULL = 0.5;
/** The network is surer than it should be on sites that it has not seen. */
const CONFIDENCE = 0.9;
const MENU_LINK_SCORE = -5;
const ROUNDS = 5;

/** For each line, the chance that it is content.  */
export function chancesOf(page: Survey, network: Network): number[] {
  const scores = new Float64Array(page.facts.length).fill(MENU_LINK_SCORE);
  const sums = new Float64Array(page.familyCount);
  describeLines(page, (row, at) => (scores[at] = scoreOf(network, row)));
  page.facts.forEach(({ family, line }, at) => (sums[family.index] += scores[at] * line.words));
  const handicaps = new Handicaps(page);
  return page.facts.map(({ family, isMenuLink }, at) => {
    if (isMenuLink) return logistic(MENU_LINK_SCORE);
    const mean = family.words > 0 ? sums[family.index] / family.words : scores[at];
    const score = scores[at] + FAMILY_PULL * (mean - scores[at]);
    return logistic(CONFIDENCE * score - handicaps.of(at));
  });
}

/** Keeps the likeliest lines, as many as make the expected F1 of the kept words greatest. */
export function likeliest({ outline: { lines } }: Survey, chances: number[]): boolean[] {
  const expected = lines.reduce((sum, line, at) => sum + chances[at] * line.words, 0);
  // A line is worth keeping when its chance exceeds half of the F1 that results; a few rounds settle both.
  let cut = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let kept = 0;
    let right = 0;
    for (let at = 0; at < lines.length; at++) {
      if (chances[at] < cut) continue;
      kept += lines[at].words;
      right += chances[at] * lines[at].words;
    }
    cut = right / (kept + expected || 1);
  }
  return chances.map((chance) => chance >= cut);
}
