// One query on the smallest page, as a whole process, beside a one-line cheerio script.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { report } from '../harness.ts';

const RUNS = 21;

const SCRIPT = `import { load } from 'cheerio'; import fs from 'node:fs'; console.log(load(fs.readFileSync(0, 'utf8'))('title').text())`;

const COMMANDS = {
  'weboql query': [fileURLToPath(new URL('../../dist/cli/main.js', import.meta.url)), 'query', 'page.one("title")'],
  'a cheerio script': ['--input-type=module', '-e', SCRIPT],
  'node -e 0': ['-e', '0'],
};

export default function start(pages: Buffer[]): void {
  const input = pages.reduce((a, b) => (b.length < a.length ? b : a));
  const best: Record<string, number> = {};
  for (let run = 0; run < RUNS; run++) {
    for (const [name, args] of Object.entries(COMMANDS)) {
      const began = performance.now();
      execFileSync(process.execPath, args, { input: name === 'node -e 0' ? '' : input });
      best[name] = Math.min(best[name] ?? Infinity, performance.now() - began);
    }
  }
  report(`A whole process on a page of ${Math.round(input.length / 1024)} KB`, 'ms', best);
}
