// Runs the built command, as users do.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';

export const ROOT = join(import.meta.dirname, '../..');
export const COMMAND = join(ROOT, 'dist/cli/main.js');

export function weboql(args, options = {}) {
  const result = spawnSync(process.execPath, [COMMAND, ...args], {
    encoding: 'utf8',
    input: '',
    maxBuffer: 1 << 28,
    ...options,
  });
  return { status: result.status, stdout: result.stdout, stderr: result.stderr };
}

export const rowsOf = (ndjson) =>
  ndjson
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** A folder holding these files, removed when the tests end. */
export function scratch(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'weboql-test-'));
  after(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}
