import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';
import { run } from './run.ts';

/** Markdown as HTML, by a reader that follows the GFM specification. */
export const readBack = (markdown) =>
  micromark(markdown, { allowDangerousHtml: true, extensions: [gfm()], htmlExtensions: [gfmHtml()] });

/** What a page shows, without white space. */
export const inkOf = (html) => run('page.text', html).replace(/\s/g, '');
