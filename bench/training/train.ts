// npm run train -- <corpus>: fits the network of `content`, and writes its weights into the source.
// With --folds N it writes nothing, and scores each site's pages by a network that never saw that site.
import { writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chooseLines } from '../../src/extract/content/auto/index.ts';
import { type Lesson, lessonOf } from './examples.ts';
import { fit } from './fit.ts';
import { readLabelled, SETS } from './labelled.ts';
import { seededRandom } from './random.ts';
import { describeScores, scorePage } from './shingles.ts';

const SEED = 1;
const WEIGHTS_FILE = new URL('../../src/extract/content/auto/weights.ts', import.meta.url);

const fitTo = (lessons: Lesson[]): Float32Array =>
  fit(
    lessons.flatMap(({ examples }) => examples),
    SEED,
  );

function crossValidate(lessons: Lesson[], folds: number): void {
  const sites = [...new Set(lessons.map(({ page }) => page.site))];
  const foldOf = ({ page }: Lesson): number => sites.indexOf(page.site) % folds;
  const networks = Array.from({ length: folds }, (_, fold) => fitTo(lessons.filter((each) => foldOf(each) !== fold)));
  for (const set of SETS) {
    const scores = lessons
      .filter(({ page }) => page.set === set)
      .map((lesson) => {
        const { keeps } = chooseLines(lesson.survey, networks[foldOf(lesson)]);
        const kept = lesson.survey.outline.lines.filter((_, at) => keeps[at]);
        return scorePage(lesson.page.gold, kept.map(({ text }) => text).join('\n'));
      });
    console.log(set.padEnd(10), describeScores(scores));
  }
}

function writeWeights(lessons: Lesson[]): void {
  const base64 = Buffer.from(fitTo(lessons).buffer).toString('base64');
  const heading = '// Written by `npm run train`: the network as little-endian 32-bit floats.';
  writeFileSync(WEIGHTS_FILE, `${heading}\nexport const WEIGHTS: string =\n  '${base64}';\n`);
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { folds: { type: 'string' } } });
if (positionals.length !== 1 || (values.folds !== undefined && !(Number(values.folds) >= 2))) {
  console.error('usage: npm run train -- <corpus> [--folds N]');
  process.exit(2);
}
const corpus = resolve(process.env.INIT_CWD ?? '.', positionals[0]);
const random = seededRandom(SEED);
const lessons = SETS.flatMap((set) => readLabelled(corpus, set)).map((page) => lessonOf(page, random));
if (values.folds === undefined) writeWeights(lessons);
else crossValidate(lessons, Number(values.folds));
