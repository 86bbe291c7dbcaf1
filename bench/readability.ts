import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';

/** What Readability makes of a page, on the quickest DOM that it runs on. */
export const readable = (html: string) => new Readability(parseHTML(html).document).parse();
