import type { FeatureRow } from './features/index.ts';

export const UNITS = 16;
/** Units are summed this many at a time, in registers. */
const BATCH = 8;

/**
 * A network with one layer of rectified units. Its weights are the units' biases, their weights in the output,
 * the output's bias, and then, for each feature, its weight in each unit.
 */
export type Network = Float32Array;

export const OUTPUT_WEIGHTS = UNITS;
export const OUTPUT_BIAS = 2 * UNITS;
export const INPUT_WEIGHTS = 2 * UNITS + 1;

export const logistic = (score: number): number => 1 / (1 + Math.exp(-score));

const activation = (weights: Network, unit: number, sum: number): number =>
  Math.max(0, sum + weights[unit]) * weights[OUTPUT_WEIGHTS + unit];

/** The log-odds that a line is content. */
export function scoreOf(weights: Network, { columns, values, size }: FeatureRow): number {
  let score = weights[OUTPUT_BIAS];
  for (let unit = 0; unit < UNITS; unit += BATCH) {
    let a = 0,
      b = 0,
      c = 0,
      d = 0,
      e = 0,
      f = 0,
      g = 0,
      h = 0;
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
    score += activation(weights, unit, a) + activation(weights, unit + 1, b);
    score += activation(weights, unit + 2, c) + activation(weights, unit + 3, d);
    score += activation(weights, unit + 4, e) + activation(weights, unit + 5, f);
    score += activation(weights, unit + 6, g) + activation(weights, unit + 7, h);
  }
  return score;
}

export function decodeNetwork(base64: string): Network {
  return new Float32Array(Uint8Array.from(Buffer.from(base64, 'base64')).buffer);
}
