import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { ROOT } from './command.ts';
import { CORPUS } from './corpus.ts';

/** The built package's accuracy on one set, by the corpus's own scorer. */
export function figuresOf(set) {
  const args = [join(CORPUS, '../tools/evaluate.mjs'), set, '--corpus', CORPUS];
  const report = execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' });
  return JSON.parse(report.trimEnd().split('\n').at(-1));
}
