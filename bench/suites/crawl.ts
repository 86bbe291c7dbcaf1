// A site on loopback, crawled for the address and title of each page.
// Crawlee is too large a development dependency for one suite, so it is loaded from a folder of its own:
//   npm install --prefix /tmp/crawlee @crawlee/cheerio
//   BENCH_CRAWLEE=/tmp/crawlee npm run bench -- <folder> crawl
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parsePage } from 'weboql';
import { report } from '../harness.ts';
import { measure, type Measurement, WEBOQL } from '../process.ts';

const CRAWLEE_JOB = fileURLToPath(new URL('../crawlee-job.mjs', import.meta.url));
const QUERY = '{ page.url, title: page.one("title") }';
const SITE_PAGES = 5000;
const CONCURRENCY = '16';
const SMALL_PAGE = Buffer.from(`<title>A page</title>${'<p>Some words of a short paragraph.</p>'.repeat(40)}`);

/** Page n links to two further pages, which reaches them all, and to eight that others link to as well. */
const targetsOf = (page: number): number[] =>
  [2 * page + 1, 2 * page + 2, ...[3, 5, 7, 11, 13, 17, 19, 23].map((step) => page * step)].map((n) => n % SITE_PAGES);

/** Both crawlers should meet the same pages, so those that are not UTF-8 are left out. */
function isReadable(page: Buffer): boolean {
  try {
    parsePage(page, { encoding: 'utf-8' });
    return true;
  } catch {
    return false;
  }
}

async function crawlSite(title: string, bodies: Buffer[]): Promise<void> {
  const server = createServer(({ url }, response) => {
    const page = Number(/^\/bench-page\/(\d+)$/.exec(url!)?.[1]);
    if (Number.isNaN(page)) return void response.writeHead(404).end();
    const links = targetsOf(page).map((target) => `<a href="${site}${target}">Page ${target}</a>`);
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' });
    response.end(Buffer.concat([Buffer.from(`<!doctype html>${links.join('')}`), bodies[page % bodies.length]]));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const site = `http://127.0.0.1:${(server.address() as AddressInfo).port}/bench-page/`;
  // Real pages link to real sites, which neither crawler may follow.
  const pattern = `^${site.replaceAll('.', '\\.')}\\d+$`;
  const cwd = mkdtempSync(join(tmpdir(), 'weboql-bench-'));
  const crawlee = process.env.BENCH_CRAWLEE;
  try {
    const args = ['crawl', `${site}0`, '--query', QUERY, '--include', pattern, '--per-host', CONCURRENCY];
    const runs: Record<string, Measurement> = { weboql: await measure([WEBOQL, ...args], cwd) };
    if (crawlee) runs.CheerioCrawler = await measure([CRAWLEE_JOB, crawlee, `${site}0`, pattern, CONCURRENCY], cwd);
    for (const [name, { lines }] of Object.entries(runs)) {
      if (lines !== SITE_PAGES) throw new Error(`${name} gave ${lines} rows for ${SITE_PAGES} pages`);
    }
    const perPage = (key: 'seconds' | 'cpuSeconds') =>
      Object.fromEntries(Object.entries(runs).map(([name, run]) => [name, (run[key] * 1000) / SITE_PAGES]));
    report(`${title}, by the clock`, 'ms a page', perPage('seconds'));
    report(`${title}, CPU time`, 'ms a page', perPage('cpuSeconds'));
  } finally {
    server.close();
    rmSync(cwd, { recursive: true });
  }
}

export default async function crawl(pages: Buffer[]): Promise<void> {
  if (!process.env.BENCH_CRAWLEE) console.log('To compare with Crawlee, see the top of bench/suites/crawl.ts.');
  await crawlSite(`${SITE_PAGES} small pages`, [SMALL_PAGE]);
  await crawlSite(`${SITE_PAGES} real pages`, pages.filter(isReadable));
}
