import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import TurndownService from 'turndown';

/** What Readability makes of a page, on the quickest DOM that it runs on. */
export function readable(html: string) {
  try {
    return new Readability(parseHTML(html).document).parse();
  } catch {
    // It throws on some broken pages. The time that it took until then counts.
    return null;
  }
}

const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });

export const readableMarkdown = (html: string) => turndown.turndown(readable(html)?.content ?? '');
