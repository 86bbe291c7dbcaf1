// Each feature as a query, beside the same job written for the quickest peer that can do it.
import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { strict as chrono } from 'chrono-node';
import { stringify } from 'csv-stringify/sync';
import { type HTMLElement, parse } from 'node-html-parser';
import { JOB, withNodeHtmlParser } from './job.ts';
import { readable, readableMarkdown } from './readability.ts';

export interface Feature {
  query: string;
  pages: 'real' | 'generated';
  /** Options of the command, for a feature that only the command has. */
  options?: string[];
  peer: string;
  /** Makes the peer's job, which may keep files in `folder`. */
  peerJob(folder: string): (html: string) => unknown;
}

const PARSER = 'node-html-parser';
const CARDS = 'from c in page.all(".card")';
const CARD_ROWS = `select { code: c@data-code, name: c.one("h3"), blurb: c.one(".blurb"), price: c.one(".price") } ${CARDS}`;

const textIn = (element: HTMLElement, css: string) => element.querySelector(css)!.text;
const cardsOf = (html: string) => parse(html).querySelectorAll('.card');
const cardRows = (html: string) =>
  cardsOf(html).map((card) => ({
    code: card.getAttribute('data-code'),
    name: textIn(card, 'h3'),
    blurb: textIn(card, '.blurb'),
    price: textIn(card, '.price'),
  }));

function tableRows(root: HTMLElement) {
  const [names, ...rows] = root.querySelectorAll('tr').map((row) => row.children.map((cell) => cell.text));
  return rows.map((row) => Object.fromEntries(row.map((cell, at) => [names[at], cell])));
}

function metadata(html: string) {
  const root = parse(html);
  const tags = root.querySelectorAll('meta[content]').map(({ attributes }) => [attributes.name, attributes.content]);
  const linked = root.querySelectorAll('script[type="application/ld+json"]').flatMap((script) => {
    try {
      return JSON.parse(script.rawText);
    } catch {
      return [];
    }
  });
  return { meta: Object.fromEntries(tags), linked };
}

function joined(html: string) {
  const root = parse(html);
  const stock = new Map(tableRows(root).map((row) => [row.Code, row.Stock]));
  return root
    .querySelectorAll('.card')
    .map((card) => ({ name: textIn(card, 'h3'), stock: stock.get(card.getAttribute('data-code')!) }));
}

function grouped(html: string) {
  const totals = new Map<string, number>();
  for (const card of cardsOf(html)) {
    const genre = textIn(card, '.genre');
    totals.set(genre, (totals.get(genre) ?? 0) + Number(textIn(card, '.price').slice(1)));
  }
  return [...totals].map(([genre, total]) => ({ genre, total })).toSorted((a, b) => b.total - a.total);
}

/** As durable as weboql's store, with a transaction for each page. */
function storing(folder: string) {
  const database = new Database(`${folder}/peer.db`);
  database.pragma('journal_mode = WAL');
  database.pragma('synchronous = FULL');
  database.exec('create table if not exists cards (code text, name text, blurb text, price text)');
  const insert = database.prepare('insert into cards values (:code, :name, :blurb, :price)');
  return database.transaction((html: string) => cardRows(html).forEach((row) => insert.run(row)));
}

const onReal = (query: string, peer: string, job: (html: string) => unknown): Feature => ({
  query,
  pages: 'real',
  peer,
  peerJob: () => job,
});
const onGenerated: typeof onReal = (...args) => ({ ...onReal(...args), pages: 'generated' });
const stored = (name: string) => readFileSync(new URL(`../queries/${name}.oql`, import.meta.url), 'utf8');

export const FEATURES: Record<string, Feature> = {
  links: onReal(JOB, PARSER, withNodeHtmlParser),
  text: onReal('page.text', PARSER, (html) => parse(html, { blockTextElements: { script: false } }).structuredText),
  metadata: onReal('{ meta: page.meta(), linked: page.jsonld() }', PARSER, metadata),
  content: onReal('page.content().text', 'Readability', (html) => readable(html)?.textContent),
  markdown: onReal('page.content().markdown()', 'Readability, turndown', readableMarkdown),
  game: onReal(stored('game'), 'Readability', readable),
  tables: onGenerated('page.one("table").rows()', PARSER, (html) => tableRows(parse(html))),
  records: onGenerated('page.records().align()', `${PARSER}, given the selectors`, cardRows),
  dates: onGenerated('page.all("time").date()', `${PARSER}, chrono-node`, (html) =>
    parse(html)
      .querySelectorAll('time')
      .map((time) => chrono.parseDate(time.text)?.toISOString()),
  ),
  joins: onGenerated(
    `select { name: c.one("h3"), stock: r.Stock } ${CARDS}, r in page.one("table").rows() where r.Code = c@data-code`,
    PARSER,
    joined,
  ),
  grouping: onGenerated(
    `select { genre, total: sum(c.one(".price").number()) } ${CARDS} group by genre = c.one(".genre") order by total desc`,
    PARSER,
    grouped,
  ),
  csv: {
    ...onGenerated(CARD_ROWS, `${PARSER}, csv-stringify`, (html) =>
      stringify(cardRows(html), { escape_formulas: true }),
    ),
    options: ['--format', 'csv'],
  },
  storing: {
    query: CARD_ROWS,
    pages: 'generated',
    options: ['--into', 'cards', '--db', 'weboql.db'],
    peer: `${PARSER}, better-sqlite3`,
    peerJob: storing,
  },
};
