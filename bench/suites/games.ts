// What the game query costs, beside parsing alone and parsing with one content pass.
import { readFileSync } from 'node:fs';
import { compile, parsePage } from 'weboql';
import { race, report } from '../harness.ts';

const content = compile('page.content().text');
const game = compile(readFileSync(new URL('../../queries/game.oql', import.meta.url), 'utf8'));

export default function games(pages: Buffer[]): void {
  const jobs = {
    'parse and content': (bytes: Buffer) => content.run(parsePage(bytes)),
    'parse and the game query': (bytes: Buffer) => game.run(parsePage(bytes)),
    'parse alone': (bytes: Buffer) => parsePage(bytes),
  };
  report('From bytes to a game record', 'ms a page', race(pages, jobs, 10));
}
