const LOG_STEPS = 2;
const LOGS = Float32Array.from({ length: 2048 }, (_, step) => Math.log1p(step / LOG_STEPS));

/** The numbers that describe one line. Most are zero, and only the others are held. */
export class FeatureRow {
  readonly columns: Int32Array;
  readonly values: Float32Array;
  /** How many are held. */
  size = 0;
  /** How many have been written, zeros included. */
  width = 0;

  constructor(capacity: number) {
    this.columns = new Int32Array(capacity);
    this.values = new Float32Array(capacity);
  }

  clear(): void {
    this.size = this.width = 0;
  }

  put(value: number): void {
    this.columns[this.size] = this.width++;
    this.values[this.size] = value;
    this.size += +(value !== 0);
  }

  flag(holds: boolean): void {
    this.columns[this.size] = this.width++;
    this.values[this.size] = 1;
    this.size += +holds;
  }

  /** Counts go in by their logarithm, since twice as many means the same at any size. Below zero counts as zero. */
  count(value: number): void {
    const step = value > 0 ? (value * LOG_STEPS) | 0 : 0;
    this.put(step < LOGS.length ? LOGS[step] : Math.log1p(value));
  }

  skip(count: number): void {
    this.width += count;
  }

  bits(mask: number, count: number): void {
    for (let left = mask; left !== 0; left &= left - 1) {
      this.columns[this.size] = this.width + 31 - Math.clz32(left & -left);
      this.values[this.size++] = 1;
    }
    this.width += count;
  }
}
