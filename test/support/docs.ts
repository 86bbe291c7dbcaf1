// The examples in the documentation, and a shell in which `weboql` is the built command.
import { execFile } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { COMMAND, ROOT } from './command.ts';

export const read = (file) => readFileSync(join(ROOT, file), 'utf8');

export const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'))
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];

export const fencesIn = (file, language) =>
  [...read(file).matchAll(new RegExp(`^\`\`\`${language}\\n([^]*?)^\`\`\``, 'gm'))].map(
    ({ 1: code, index, input }) => ({
      place: `${file}:${input.slice(0, index).split('\n').length}`,
      code,
    }),
  );

export const withCommand = (script) => `weboql() { "${process.execPath}" "${COMMAND}" "$@"; }\n${script}`;

const outputOf = async (file, args, cwd) => (await promisify(execFile)(file, args, { cwd })).stdout;

/** These leave this process free to serve a site, and reject when anything fails. */
export const shell = (script, cwd) => outputOf('sh', ['-ec', withCommand(script)], cwd);
export const program = (code) => outputOf(process.execPath, ['--input-type=module', '-e', code], ROOT);
