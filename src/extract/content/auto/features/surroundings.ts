// What lies around a line: the groups that hold it, the repeats that it is part of, and its neighbours.
import { Kind, type Part } from '../../part.ts';
import { Cue } from '../cues.ts';
import { lineCount, type Place } from '../structure.ts';
import { share, Sums } from '../sums.ts';
import type { Survey } from '../survey.ts';
import type { FeatureRow } from './row.ts';

/** Cues that tell what kind of item a line is in: an offer, a review, a reply, a teaser. */
const ITEM_CUES = [
  Cue.price,
  Cue.reviews,
  Cue.comments,
  Cue.date | Cue.byline,
  Cue.personal,
  Cue.legal,
  Cue.signup | Cue.invitation,
  Cue.more,
];
const NEAR_LINES = 5;

export class Surroundings {
  private readonly cueCounts: Sums[];
  /** Words in lines that the page has had before. */
  private readonly repeated: Sums;
  private readonly followsMedia: Uint8Array;
  private readonly wasFolded: Uint8Array;

  constructor(private readonly page: Survey) {
    const { facts, outline } = page;
    this.cueCounts = ITEM_CUES.map((cue) => new Sums(facts.map(({ cues }) => (cues & cue ? 1 : 0))));
    this.repeated = new Sums(facts.map(({ line, original }, at) => (original < at ? line.words : 0)));
    this.followsMedia = new Uint8Array(facts.length + 1);
    for (const { kind, firstLine } of outline.parts) {
      if (kind === Kind.Media) this.followsMedia[firstLine] = 1;
    }
    this.wasFolded = new Uint8Array(facts.length + 1);
    for (const { firstLine, endLine } of outline.revealed) {
      if (!this.wasFolded[firstLine]) this.wasFolded.fill(1, firstLine, endLine);
    }
  }

  put(row: FeatureRow, at: number): void {
    const { group, place } = this.page.facts[at];
    const second = group.group ?? group;
    this.putGroup(row, group.part);
    this.putGroup(row, second.part);
    this.putGroup(row, (second.group ?? second).part);
    row.count(lineCount(group.part));
    row.put((at - group.part.firstLine) / lineCount(group.part));

    this.putItem(row, place.item);
    this.putItem(row, place.mainItem);
    row.flag(place.mainItem?.rank === 0);
    row.count(place.mainItem?.rank ?? 0);
    const unit = (place.mainItem ?? second).part;
    for (const counts of this.cueCounts) row.put(Math.sqrt(counts.within(unit) / lineCount(unit)));

    row.put(share(this.repeated.within(unit), unit.words));

    this.putNeighbours(row, at);
    row.put(this.followsMedia[at]);
    row.put(this.wasFolded[at]);
  }

  private putGroup(row: FeatureRow, part: Part): void {
    const { words, prose, topical, headline } = this.page;
    row.put(Math.sqrt(share(part.words, words.total)));
    row.put(Math.sqrt(share(prose.within(part), prose.total)));
    row.put(share(prose.within(part), part.words));
    row.put(share(topical.within(part), part.words));
    row.put(share(part.linkWords, part.words));
    row.count(part.words / lineCount(part));
    row.count(part.media / lineCount(part));
    row.flag(part.spans(headline));
  }

  private putItem(row: FeatureRow, item: Place | null): void {
    if (item === null) return row.skip(4);
    const { count, words, linkWords } = item.repeat;
    row.count(count);
    row.put(share(words, this.page.words.total));
    row.count(share(words, count));
    row.put(share(linkWords, words));
  }

  private putNeighbours(row: FeatureRow, at: number): void {
    const { facts, words, linkWords, prose } = this.page;
    for (let side = at - 1; side <= at + 1; side += 2) {
      row.count(words.between(side, side + 1));
      row.put(share(linkWords.between(side, side + 1), words.between(side, side + 1)));
    }
    const first = at - NEAR_LINES;
    const end = at + 1 + NEAR_LINES;
    row.count(prose.between(first, at));
    row.count(prose.between(at + 1, end));
    row.count(words.between(first, end));
    row.put(share(linkWords.between(first, end), words.between(first, end)));
    row.count(at === 0 ? 0 : facts[at].line.first.index - facts[at - 1].line.last.index);
  }
}
