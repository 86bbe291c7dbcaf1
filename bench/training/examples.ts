import { describeLines } from '../../src/extract/content/auto/features/index.ts';
import { outlineWithFolded } from '../../src/extract/content/auto/folded.ts';
import { type Survey, surveyOf } from '../../src/extract/content/auto/survey.ts';
import { type Node, parsePage } from '../../src/tree/index.ts';
import type { LabelledPage } from './labelled.ts';
import { labelLines } from './labels.ts';
import { reframed } from './reframe.ts';
import { variantOf } from './variants.ts';

/** A page as the network sees it: for each line, its features, the share of it that is content, and its weight. */
export interface Example {
  rows: Float32Array[];
  labels: number[];
  weights: number[];
}

export interface Lesson {
  page: LabelledPage;
  survey: Survey;
  /** The page itself, then the pages made from it. */
  examples: Example[];
}

/** Long lines count for more, but not in proportion, since readers miss a heading too. */
const LENGTH_POWER = 0.7;
/** How far a page's noise adds to the size that its weights are divided by. */
const NOISE_IN_SIZE = 0.3;
const VARIANT_WEIGHT = 0.5;
const REFRAMED_WEIGHT = 0.25;
/** The smaller sets, with the steadier labels, count for more. */
const SET_WEIGHTS: Record<string, number> = { articles: 2, chinese: 1.5 };

function exampleOf(survey: Survey, labels: number[], pageWeight: number): Example {
  const lengths = survey.outline.lines.map(({ words }) => words ** LENGTH_POWER);
  const total = lengths.reduce((sum, length, at) => sum + length * (labels[at] + NOISE_IN_SIZE * (1 - labels[at])), 0);
  const example: Example = { rows: [], labels: [], weights: [] };
  describeLines(survey, ({ columns, values, size, width }, line) => {
    const row = new Float32Array(width);
    for (let at = 0; at < size; at++) row[columns[at]] = values[at];
    example.rows.push(row);
    example.labels.push(labels[line]);
    example.weights.push((pageWeight * lengths[line]) / (total || 1));
  });
  return example;
}

const surveyNode = (node: Node): Survey => surveyOf(outlineWithFolded(node));

export function lessonOf(page: LabelledPage, random: () => number): Lesson {
  const survey = surveyNode(parsePage(page.html));
  const { parts, lines } = survey.outline;
  const labels = labelLines(
    lines.map(({ text }) => text),
    page.gold,
  );
  const labelOf = new Map(parts.map(({ node, firstLine }) => [node, labels[firstLine]]));
  const weight = SET_WEIGHTS[page.set] ?? 1;
  const derive = (node: Node, share: number): Example => {
    const derived = surveyNode(node);
    const inherited = derived.outline.lines.map(({ first }) => labelOf.get(first.node.origin!) ?? 0);
    return exampleOf(derived, inherited, weight * share);
  };
  const variant = derive(variantOf(survey, labels, random), VARIANT_WEIGHT);
  const bare = derive(reframed(survey, labels, random), REFRAMED_WEIGHT);
  return { page, survey, examples: [exampleOf(survey, labels, weight), variant, bare] };
}
