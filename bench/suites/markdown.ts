// From bytes to the main content as Markdown.
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import TurndownService from 'turndown';
import { compile, parsePage } from 'weboql';
import { race, report } from '../harness.ts';

const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });

const jobs = {
  weboql: (bytes: Buffer) => compile('page.content().markdown()').run(parsePage(bytes)) as string,
  'Readability, linkedom, turndown': (bytes: Buffer) => {
    const article = new Readability(parseHTML(bytes.toString()).document).parse();
    return turndown.turndown(article?.content ?? '');
  },
};

export default function markdown(pages: Buffer[]): void {
  for (const [name, job] of Object.entries(jobs)) {
    console.log(`  ${name} writes ${pages.reduce((sum, page) => sum + job(page).length, 0)} characters`);
  }
  report('From bytes to Markdown', 'ms a page', race(pages, jobs));
}
