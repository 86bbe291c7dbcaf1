// Fits the network by Adam on the logistic loss, with dropout on its inputs and decay on its weights.
import {
  INPUT_WEIGHTS,
  logistic,
  type Network,
  OUTPUT_BIAS,
  OUTPUT_WEIGHTS,
  UNITS,
} from '../../src/extract/content/auto/network.ts';
import type { Example } from './examples.ts';
import { seededRandom } from './random.ts';

const STEPS = 1500;
const RATE = 0.004;
const DROPOUT = 0.35;
const DECAY = 1.5;
const BATCH = 256;
const SCALING_LINES = 20_000;
const WARM_UP_STEPS = 50;
/** Rare flags are not scaled up beyond this, or a handful of pages would set their weights. */
const LEAST_DEVIATION = 0.2;

interface Draw {
  features: Float32Array;
  label: number;
}

/** Lines drawn in proportion to their weights, in random order. */
function drawLines(examples: Example[], count: number, random: () => number): Draw[] {
  const step = examples.flatMap(({ weights }) => weights).reduce((sum, weight) => sum + weight) / count;
  const draws: Draw[] = [];
  let passed = random() * step;
  for (const { rows, labels, weights } of examples) {
    weights.forEach((weight, at) => {
      const draw = { features: rows[at], label: labels[at] };
      for (passed += weight; passed > step; passed -= step) draws.push(draw);
    });
  }
  for (let at = draws.length - 1; at > 0; at--) {
    const other = Math.floor(random() * (at + 1));
    [draws[at], draws[other]] = [draws[other], draws[at]];
  }
  return draws;
}

interface Scaling {
  means: Float64Array;
  scales: Float64Array;
}

function scalingOf(draws: Draw[]): Scaling {
  const sample = draws.slice(0, SCALING_LINES);
  const average = (measure: (features: Float32Array) => number): number =>
    sample.reduce((sum, { features }) => sum + measure(features), 0) / sample.length;
  const means = Float64Array.from(sample[0].features, (_, column) => average((row) => row[column]));
  const deviations = means.map((mean, column) => Math.sqrt(average((row) => (row[column] - mean) ** 2)));
  return { means, scales: deviations.map((deviation) => 1 / Math.max(deviation, LEAST_DEVIATION)) };
}

/** Adds the slope of the loss on each line of a batch to `slopes`. */
function addSlopes(
  weights: Float64Array,
  slopes: Float64Array,
  batch: Draw[],
  { means, scales }: Scaling,
  random: () => number,
): void {
  const starts = new Int32Array(means.length);
  const inputs = new Float64Array(means.length);
  const sums = new Float64Array(UNITS);
  for (const { features, label } of batch) {
    let size = 0;
    for (let column = 0; column < features.length; column++) {
      if (random() < DROPOUT) continue;
      starts[size] = INPUT_WEIGHTS + column * UNITS;
      inputs[size++] = ((features[column] - means[column]) * scales[column]) / (1 - DROPOUT);
    }
    let score = weights[OUTPUT_BIAS];
    for (let unit = 0; unit < UNITS; unit++) {
      let sum = weights[unit];
      for (let at = 0; at < size; at++) sum += inputs[at] * weights[starts[at] + unit];
      sums[unit] = Math.max(sum, 0);
      score += sums[unit] * weights[OUTPUT_WEIGHTS + unit];
    }
    const error = (logistic(score) - label) / batch.length;
    slopes[OUTPUT_BIAS] += error;
    for (let unit = 0; unit < UNITS; unit++) {
      if (sums[unit] === 0) continue;
      const blame = error * weights[OUTPUT_WEIGHTS + unit];
      slopes[OUTPUT_WEIGHTS + unit] += error * sums[unit];
      slopes[unit] += blame;
      for (let at = 0; at < size; at++) slopes[starts[at] + unit] += blame * inputs[at];
    }
  }
}

/** The same network for features as they come, unscaled. */
function withScalingFolded(weights: Float64Array, { means, scales }: Scaling): Network {
  const folded = weights.slice();
  means.forEach((mean, column) => {
    for (let unit = 0; unit < UNITS; unit++) {
      const at = INPUT_WEIGHTS + column * UNITS + unit;
      folded[at] *= scales[column];
      folded[unit] -= folded[at] * mean;
    }
  });
  return Float32Array.from(folded);
}

const isBias = (at: number): boolean => at < UNITS || at === OUTPUT_BIAS;

export function fit(examples: Example[], seed: number): Network {
  const random = seededRandom(seed);
  const draws = drawLines(examples, STEPS * BATCH, random);
  const scaling = scalingOf(draws);
  const size = INPUT_WEIGHTS + scaling.means.length * UNITS;
  const weights = Float64Array.from({ length: size }, (_, at) => (isBias(at) ? 0 : (random() - 0.5) / 5));
  const [slopes, momentum, energy] = [0, 1, 2].map(() => new Float64Array(size));
  for (let step = 0; step < STEPS; step++) {
    addSlopes(weights, slopes.fill(0), draws.slice(step * BATCH, (step + 1) * BATCH), scaling, random);
    const rate = RATE * Math.min(1, (step + 1) / WARM_UP_STEPS) * (1 - step / STEPS);
    for (let at = 0; at < size; at++) {
      momentum[at] = 0.9 * momentum[at] + 0.1 * slopes[at];
      energy[at] = 0.99 * energy[at] + 0.01 * slopes[at] * slopes[at];
      weights[at] -= rate * (momentum[at] / (Math.sqrt(energy[at]) + 1e-6) + (isBias(at) ? 0 : DECAY * weights[at]));
    }
  }
  return withScalingFolded(weights, scaling);
}
