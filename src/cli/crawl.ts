import type { Json, Query } from '../language/index.ts';
import type { Assignment } from '../run/assignment.ts';
import { addressesIn } from '../run/browsing-query.ts';
import { crawlAddress } from '../run/crawl/addresses.ts';
import { Crawl, type CrawlListener, type CrawlPlan } from '../run/crawl/crawl.ts';
import type { ScopeOptions } from '../run/crawl/scope.ts';
import { type Stop, visit, type Visit } from '../run/crawl/visit.ts';
import { Examiner, type Findings } from '../run/examiner.ts';
import { collectGame } from '../run/games/collect.ts';
import { unpack } from '../run/jobs/messages.ts';
import { type StoreChoice, withStore } from '../run/open-store.ts';
import { createRowWriter } from '../run/output/row-writer.ts';
import { counted } from '../run/progress.ts';
import { queryFrom, type QuerySource } from '../run/stored-queries.ts';
import { UserError } from '../run/user-error.ts';
import type { Store } from '../store/index.ts';
import { digest } from '../store/values.ts';
import { FETCH_DEFAULTS, withoutPassword } from '../web/index.ts';
import { browserFor } from './browser.ts';
import { withQuery } from './execute.ts';
import type { QueryOptions } from './options.ts';
import { paramsFor } from './params.ts';
import { openQueue, requirePageQuery } from './queue.ts';
import { warn } from './report.ts';
import { RunReporter } from './run-reporter.ts';
import { browserOptionsOf } from './web-options.ts';

export interface CrawlOptions extends QueryOptions, StoreChoice, ScopeOptions {
  query?: string;
  topic?: string[];
  maxDepth?: number;
  maxPages: number;
  sitemaps?: boolean;
  restart?: boolean;
}

/** More visits are under way than a host takes at once, so that its connections stay busy between writes. */
const VISITS_A_CONNECTION = 6;
const VISITS_IN_ALL = { here: 128, inQueue: 1024 };

function seedOf(written: string): URL {
  const url = crawlAddress(written);
  if (url !== null) return url;
  throw new UserError(
    `A seed is an http or https URL, such as https://example.com/, not "${withoutPassword(written)}".`,
  );
}

function planOf(seeds: string[], options: CrawlOptions): CrawlPlan {
  const { scope, include, exclude, maxDepth, maxPages, sitemaps = maxDepth === undefined } = options;
  const widths = {
    perHost: (options.perHost ?? FETCH_DEFAULTS.perHost) * VISITS_A_CONNECTION,
    total: options.queue === undefined ? VISITS_IN_ALL.here : VISITS_IN_ALL.inQueue,
  };
  return { seeds: seeds.map(seedOf), scope, include, exclude, sitemaps, maxDepth, maxPages, widths };
}

/** A command takes up an earlier crawl if it would visit the same pages and store the same things. */
function keyOf({ seeds, scope, include, exclude, maxDepth }: CrawlPlan, { query }: Assignment): string {
  return digest(JSON.stringify([seeds.map(String).toSorted(), scope, include, exclude, maxDepth, query]));
}

interface Visitor {
  visit(stop: Stop): Promise<Visit>;
  close(): Promise<void>;
}

function localVisitor(assignment: Assignment, options: CrawlOptions, reporter: RunReporter): Visitor {
  const browser = browserFor(options, assignment.named, reporter.failure);
  const examiner = new Examiner(assignment, browser);
  return { visit: (stop) => visit(stop, browser, examiner), close: () => browser.close() };
}

interface Session {
  plan: CrawlPlan;
  assignment: Assignment;
  options: CrawlOptions;
  store: Store;
  reporter: RunReporter;
  /** Takes a page's rows, when there is a query. */
  onRows?(rows: Json[], url: string): Promise<void>;
}

async function keep({ game, outcome: packed }: Findings, session: Session): Promise<void> {
  const { assignment, store, reporter, onRows } = session;
  if (game !== undefined && (await collectGame(store.games, game)).game !== null) reporter.count({ rows: 1 });
  if (packed === undefined) return;
  const outcome = unpack(packed, assignment.query?.text ?? '');
  if ('problem' in outcome) return reporter.failure(outcome.name, outcome.problem);
  if (process.stdout.isTTY) reporter.progress.clear();
  await onRows?.(outcome.rows, outcome.name);
  reporter.count({ rows: outcome.rows.length });
}

function listenerFor(session: Session): CrawlListener {
  const { reporter } = session;
  return {
    async onPages(pages) {
      for (const page of pages) await keep(page, session);
    },
    onFetch: () => reporter.count({ pages: 1 }),
    onDeadLink: (url, problem) => reporter.note(`${url}: ${problem}`),
    onFailure: reporter.failure,
  };
}

/** Gives the number of addresses that still wait. */
async function runCrawl(session: Session): Promise<number> {
  const { plan, assignment, options, store, reporter } = session;
  const frontier = store.frontier(keyOf(plan, assignment));
  const visitor =
    options.queue === undefined
      ? localVisitor(assignment, options, reporter)
      : await openQueue(options.queue, assignment, reporter);
  try {
    if (options.restart) await frontier.forget();
    const waiting = await new Crawl(plan, frontier, (stop) => visitor.visit(stop), listenerFor(session)).run();
    if (waiting > 0)
      reporter.note(`Stopped at --max-pages, with ${counted(waiting, 'link')} left. Run it again to go on.`);
    else if (reporter.progress.tally.pages === 0)
      warn('This crawl has finished already. Add --restart to do it again.');
    return waiting;
  } finally {
    reporter.progress.clear();
    await visitor.close();
  }
}

async function crawlWith(seeds: string[], options: CrawlOptions, query?: Query, source?: QuerySource): Promise<void> {
  const params = query && paramsFor(query, options);
  // A missing parameter is reported before anything is fetched.
  query?.stream({ params });
  const plan = planOf(seeds, options);
  const assignment: Assignment = {
    query: query ? { text: query.text, params } : null,
    options: browserOptionsOf(options),
    named: query ? [...seeds, ...addressesIn(query, params)] : seeds,
    topic: options.topic,
  };
  const reporter = new RunReporter(source?.file, undefined, query ? 'row' : 'game');
  const writer = await createRowWriter(process.stdout, options.format, query?.columns);
  const waiting = await withStore(options, (store) =>
    runCrawl({ plan, assignment, options, store, reporter, onRows: writer.write }),
  );
  const { pages, rows: games, failures } = reporter.progress.tally;
  if (query === undefined) await writer.write([{ pages, games, failures, waiting }]);
  await writer.end();
  reporter.finish(options.summary);
}

export async function crawl(seeds: string[], options: CrawlOptions): Promise<void> {
  if (options.query === undefined) return crawlWith(seeds, options);
  const source = queryFrom(options.query);
  return withQuery(source, options, (query) => {
    requirePageQuery(query, 'A crawl');
    return crawlWith(seeds, options, query, source);
  });
}
