// The job that the suites time: every link with its text, and every paragraph.
import * as cheerio from 'cheerio';

export const JOB =
  '{ links: (select { href: a@href, text: a.text } from a in page.all("a[href]")), paragraphs: page.all("p").text }';

export function withCheerio(html: string) {
  const $ = cheerio.load(html);
  return {
    links: $('a[href]')
      .toArray()
      .map((a) => ({ href: $(a).attr('href'), text: $(a).text() })),
    paragraphs: $('p')
      .toArray()
      .map((p) => $(p).text()),
  };
}
