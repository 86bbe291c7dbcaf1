import type { Part } from '../part.ts';

export const share = (part: number, whole: number): number => (whole > 0 ? part / whole : 0);

/** Running totals of a measure over the lines, which give its sum over any stretch at once. */
export class Sums {
  private readonly totals: Float64Array;
  private readonly count: number;

  constructor(measures: number[]) {
    this.count = measures.length;
    this.totals = new Float64Array(this.count + 1);
    this.totals.set(measures, 1);
    for (let at = 1; at <= this.count; at++) this.totals[at] += this.totals[at - 1];
  }

  get total(): number {
    return this.totals[this.count];
  }

  /** Over the lines from `first` up to `end`, which may lie past the ends of the page. */
  between(first: number, end: number): number {
    return this.totals[end > this.count ? this.count : end] - this.totals[first < 0 ? 0 : first];
  }

  within(part: Part): number {
    return this.totals[part.endLine] - this.totals[part.firstLine];
  }
}
