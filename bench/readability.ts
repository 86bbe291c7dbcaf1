import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';
import TurndownService from 'turndown';

/** What Readability makes of a page, on the quickest DOM that it runs on. */
export const readable = (html: string) => new Readability(parseHTML(html).document).parse();

const turndown = new TurndownService({ headingStyle: 'atx', codeBlockStyle: 'fenced' });

export const readableMarkdown = (html: string) => turndown.turndown(readable(html)?.content ?? '');
