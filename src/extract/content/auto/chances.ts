// From the networks' scores to the chance that each line is content.
import { describeLines, describePage, Tier } from './features/index.ts';
import { Handicaps } from './handicaps.ts';
import { logistic, type Network, outputOf, sumUnits, UNITS } from './network.ts';
import type { Survey } from './survey.ts';

/** `kind` tells a story from other pages. The other two score lines, each on the pages that it is named for. */
export type Model = Record<'kind' | 'story' | 'other', Network>;

interface Manner {
  /** How far a line's score is drawn towards the mean of the lines that the same template made. */
  familyPull: number;
  /** And then towards the mean of the lines in the same element. */
  groupPull: number;
  handicapWeight: number;
}

/** A story is pruned line by line. Other pages are kept or dropped in blocks, and their signs are less sure. */
const MANNERS: Record<'story' | 'other', Manner> = {
  story: { familyPull: 0.5, groupPull: 0, handicapWeight: 1 },
  other: { familyPull: 0.7, groupPull: 0.3, handicapWeight: 0.6 },
};

/** A network is surer than it should be on sites that it has not seen. */
const CONFIDENCE = 0.9;
/** When the kind of page is as sure as this, the other kind's network is not asked. */
const SURE = 0.8;

const [pageSums, contextSums, lineSums] = [0, 1, 2].map(() => new Float64Array(UNITS));

function scoresOf(page: Survey, network: Network): Float64Array {
  const scores = new Float64Array(page.facts.length);
  describeLines(page, (row, tier, at) => {
    if (tier === Tier.Context) return sumUnits(network, row, pageSums, contextSums);
    sumUnits(network, row, contextSums, lineSums);
    scores[at] = outputOf(network, lineSums);
  });
  return scores;
}

/** Draws each score towards the mean, by words, of the lines with the same key. */
function pullTogether(
  { judged, facts }: Survey,
  scores: Float64Array,
  keys: number[],
  count: number,
  pull: number,
): void {
  const sums = new Float64Array(2 * count);
  judged.forEach((line, at) => {
    const { words } = facts[line].line;
    sums[2 * keys[at]] += scores[line] * words;
    sums[2 * keys[at] + 1] += words;
  });
  judged.forEach((line, at) => {
    const words = sums[2 * keys[at] + 1];
    if (words > 0) scores[line] += pull * (sums[2 * keys[at]] / words - scores[line]);
  });
}

function smooth(page: Survey, scores: Float64Array, { familyPull, groupPull }: Manner): void {
  const { judged, facts, familyCount, places } = page;
  const families = judged.map((at) => facts[at].family.index);
  pullTogether(page, scores, families, familyCount, familyPull);
  if (groupPull === 0) return;
  const groups = judged.map((at) => facts[at].group.part.index);
  pullTogether(page, scores, groups, places.length, groupPull);
}

export function chancesOf(page: Survey, model: Model): Float64Array {
  const pageRow = describePage(page);
  sumUnits(model.kind, pageRow, model.kind, pageSums);
  const chance = logistic(outputOf(model.kind, pageSums));
  const storyShare = chance > SURE ? 1 : chance < 1 - SURE ? 0 : chance;
  const handicaps = new Handicaps(page);
  const chances = new Float64Array(page.facts.length);
  for (const kind of ['story', 'other'] as const) {
    const share = kind === 'story' ? storyShare : 1 - storyShare;
    if (share === 0) continue;
    sumUnits(model[kind], pageRow, model[kind], pageSums);
    const scores = scoresOf(page, model[kind]);
    smooth(page, scores, MANNERS[kind]);
    const { handicapWeight } = MANNERS[kind];
    for (const at of page.judged) {
      chances[at] += share * logistic(CONFIDENCE * scores[at] - handicapWeight * handicaps.of(at));
    }
  }
  return chances;
}
