import type { FeatureRow } from './features/row.ts';

export const UNITS = 16;
/** Units are summed this many at a time, in registers. */
const BATCH = 8;

/**
 * A network with one layer of rectified units. Its weights are the units' biases, their weights in the output,
 * the output's bias, and then, for each feature, its weight in each unit.
 */
export type Network = Float64Array;

export const OUTPUT_WEIGHTS = UNITS;
export const OUTPUT_BIAS = 2 * UNITS;
export const INPUT_WEIGHTS = 2 * UNITS + 1;

export const logistic = (score: number): number => 1 / (1 + Math.exp(-score));

/** Sets each unit's sum to its sum in `before`, plus what the features give it. A network starts with its own sums. */
export function sumUnits(weights: Network, row: FeatureRow, before: Float64Array, sums: Float64Array): void {
  const { columns, values, size } = row;
  for (let unit = 0; unit < UNITS; unit += BATCH) {
    let a = before[unit];
    let b = before[unit + 1];
    let c = before[unit + 2];
    let d = before[unit + 3];
    let e = before[unit + 4];
    let f = before[unit + 5];
    let g = before[unit + 6];
    let h = before[unit + 7];
    for (let at = 0; at < size; at++) {
      const first = INPUT_WEIGHTS + columns[at] * UNITS + unit;
      const value = values[at];
      a += value * weights[first];
      b += value * weights[first + 1];
      c += value * weights[first + 2];
      d += value * weights[first + 3];
      e += value * weights[first + 4];
      f += value * weights[first + 5];
      g += value * weights[first + 6];
      h += value * weights[first + 7];
    }
    sums[unit] = a;
    sums[unit + 1] = b;
    sums[unit + 2] = c;
    sums[unit + 3] = d;
    sums[unit + 4] = e;
    sums[unit + 5] = f;
    sums[unit + 6] = g;
    sums[unit + 7] = h;
  }
}

/** The log-odds that the units' sums come to. */
export function outputOf(weights: Network, sums: Float64Array): number {
  let score = weights[OUTPUT_BIAS];
  for (let unit = 0; unit < UNITS; unit++) score += Math.max(0, sums[unit]) * weights[OUTPUT_WEIGHTS + unit];
  return score;
}

export const encodeNetwork = (network: Network): string =>
  Buffer.from(Float32Array.from(network).buffer).toString('base64');

export const decodeNetwork = (base64: string): Network =>
  Float64Array.from(new Float32Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer));
