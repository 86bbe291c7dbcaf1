// The job that the suites time: every link with its text, and every paragraph.
import * as cheerio from 'cheerio';
import { parse } from 'node-html-parser';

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

export function withNodeHtmlParser(html: string) {
  const root = parse(html);
  return {
    links: root.querySelectorAll('a[href]').map((a) => ({ href: a.getAttribute('href'), text: a.text })),
    paragraphs: root.querySelectorAll('p').map((p) => p.text),
  };
}
