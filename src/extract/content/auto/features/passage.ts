import { Cue, NOISE_CUES } from '../cues.ts';
import { Role } from '../roles.ts';
import type { Facts, Survey } from '../survey.ts';
import type { FeatureRow } from './row.ts';

/** A short label with one of these closes the content: "Related", "12 comments". */
const CLOSING_CUES = Cue.related | Cue.comments | Cue.reviews;
const LONGEST_LABEL = 6;

/** What has gone by on the way down the page: headings, closing labels, and the same text. Lines come in order. */
export class Passage {
  private heading: Facts | null = null;
  private headingAt = 0;
  private closings = 0;
  private pastFooter = false;

  constructor(private readonly page: Survey) {}

  put(row: FeatureRow, at: number): void {
    const { facts, headline, core } = this.page;
    const fact = facts[at];
    const { line, original } = fact;
    row.count(facts[original].copies);
    row.flag(original < at);

    const isClosing = line.words <= LONGEST_LABEL && (fact.cues & CLOSING_CUES) !== 0 && line.linkWords === 0;
    if (fact.level > 0 || isClosing) {
      this.heading = fact;
      this.headingAt = at;
    }
    if (isClosing && at > headline && at > core.firstLine) this.closings++;
    this.pastFooter ||= at >= core.endLine && (fact.place.zone & Role.footer) !== 0;
    const cues = this.heading?.cues ?? 0;
    row.count(at - this.headingAt);
    row.flag(this.heading?.level === 1);
    row.flag((cues & Cue.related) !== 0);
    row.flag((cues & (Cue.comments | Cue.reviews)) !== 0);
    row.flag((cues & Cue.details) !== 0);
    row.flag((cues & (NOISE_CUES | Cue.contact)) !== 0);
    row.count(this.closings);
    row.flag(this.pastFooter);
  }
}
