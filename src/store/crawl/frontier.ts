import { type Selectable, type SelectQueryBuilder, sql } from 'kysely';
import type { Database, Work } from '../database.ts';
import type { Connection, Tables } from '../tables.ts';
import { chunks, storable } from '../values.ts';
import type { CrawlPagesTable } from './table.ts';

/** An address that a crawl has come to know. */
export type Lead = Pick<CrawlPagesTable, 'url' | 'host' | 'role' | 'referrer' | 'depth' | 'hops' | 'priority'>;

export type Waiting = Lead & Pick<Selectable<CrawlPagesTable>, 'seq' | 'leads'>;

export type Finished = Pick<Waiting, 'seq' | 'depth'> &
  Partial<Pick<CrawlPagesTable, 'leads' | 'problem'>> & { state: 'done' | 'failed' };

const ROWS_A_STATEMENT = 500;

/** Written out, since a partial index serves no bound value. */
const WAITING = sql.lit('waiting' as const);

/** The pages of one crawl: those that wait, best first for each host, and those that are over. */
export class Frontier {
  constructor(
    private readonly database: Database,
    private readonly crawl: string,
  ) {}

  async forget(): Promise<void> {
    await this.database.write((db) => db.deleteFrom('crawl_pages').where('crawl', '=', this.crawl).execute());
  }

  /** Gives the pages that were set aside another chance. */
  async reopenFailed(): Promise<void> {
    await this.database.write((db) =>
      db
        .updateTable('crawl_pages')
        .set({ state: 'waiting', problem: null })
        .where('crawl', '=', this.crawl)
        .where('state', '=', 'failed')
        .execute(),
    );
  }

  /** How many pages wait at each host. */
  async waitingByHost(): Promise<Map<string, number>> {
    const rows = await this.database.run((db) =>
      this.waiting(db)
        .select((row) => ['host', row.fn.countAll<number>().as('pages')])
        .groupBy('host')
        .execute(),
    );
    return new Map(rows.map(({ host, pages }) => [host, pages]));
  }

  best(host: string, limit: number): Promise<Waiting[]> {
    return this.database.run((db) =>
      this.waiting(db)
        .select(['seq', 'url', 'host', 'role', 'referrer', 'depth', 'hops', 'priority', 'leads'])
        .where('host', '=', host)
        .orderBy('priority', 'desc')
        .orderBy('seq')
        .limit(limit)
        .execute(),
    );
  }

  /** Closes pages, adds what they led to and writes what they gave, all or nothing. Each lead has its own address. */
  advance(finished: Finished[], leads: Lead[], gains?: Work<unknown>): Promise<void> {
    return this.database.write(async (db) => {
      await gains?.(db);
      for (const page of finished) await this.finish(db, page);
      for (const some of chunks(leads, ROWS_A_STATEMENT)) await this.add(db, some);
    });
  }

  private waiting(db: Connection): SelectQueryBuilder<Tables, 'crawl_pages', object> {
    return db.selectFrom('crawl_pages').where('crawl', '=', this.crawl).where('state', '=', WAITING);
  }

  private async finish(db: Connection, { seq, depth, state, leads = null, problem = null }: Finished): Promise<void> {
    // A shorter way to the page was found while it was fetched, so its leads are due again.
    const stateUnlessNearer = sql<typeof state>`case when depth < ${depth} then 'waiting' else ${state} end`;
    await db
      .updateTable('crawl_pages')
      .set({ state: leads === null ? state : stateUnlessNearer, leads, problem: problem && storable(problem) })
      .where('seq', '=', seq)
      .execute();
  }

  /** An address that is known already keeps its best priority and its least depth. */
  private async add(db: Connection, leads: Lead[]): Promise<void> {
    const isBetter = sql<boolean>`(crawl_pages.state = 'waiting' and excluded.priority > crawl_pages.priority)`;
    const isNearer = sql<boolean>`excluded.depth < crawl_pages.depth`;
    await db
      .insertInto('crawl_pages')
      .values(leads.map((lead) => ({ ...lead, crawl: this.crawl, state: 'waiting' })))
      .onConflict((conflict) =>
        conflict
          .columns(['crawl', 'url'])
          .doUpdateSet({
            priority: sql`case when ${isBetter} then excluded.priority else crawl_pages.priority end`,
            depth: sql`case when ${isNearer} then excluded.depth else crawl_pages.depth end`,
            state: sql`case when crawl_pages.leads is null then crawl_pages.state else 'waiting' end`,
          })
          .where(sql<boolean>`${isBetter} or ${isNearer}`),
      )
      .execute();
  }
}
