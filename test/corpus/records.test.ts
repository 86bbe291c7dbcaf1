// Floors under the accuracy of tables and lists, by the corpus's own scorer. Needs a build.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { ROOT } from '../support/command.ts';
import { CORPUS } from '../support/corpus.ts';

function figuresOf(set) {
  const args = [join(CORPUS, '../tools/evaluate.mjs'), set, '--corpus', CORPUS];
  return JSON.parse(execFileSync(process.execPath, args, { cwd: ROOT, encoding: 'utf8' }));
}

test('tables come out exactly', () => {
  const { exact } = figuresOf('tables');
  assert.ok(exact >= 0.96, `exact is ${exact}`);
});

test('lists are found', () => {
  const { f1 } = figuresOf('lists');
  assert.ok(f1 >= 0.95, `F1 is ${f1}`);
});
