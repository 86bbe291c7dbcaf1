import { setTimeout } from 'node:timers/promises';
import { Kysely, sql } from 'kysely';
import { type Dialect, PATIENCE_MS } from './dialect.ts';
import { StoreError } from './store-error.ts';
import type { Connection, Tables } from './tables.ts';

const RETRY_MS = 20;

export type Work<T> = (db: Connection) => Promise<T>;

export async function runStatements(db: Connection, statements: string[]): Promise<void> {
  for (const statement of statements) await sql.raw(statement).execute(db);
}

/** Connections and transactions, alike on both databases. */
export class Database {
  /** For single statements that only read. */
  readonly db: Connection;

  constructor(readonly dialect: Dialect) {
    this.db = new Kysely<Tables>({ dialect: dialect.driver });
  }

  /** Writers take turns, so what `work` reads stays true until it commits. It has reached the disk on return. */
  write<T>(work: Work<T>): Promise<T> {
    return this.patiently(() => this.transaction(this.dialect.beginWrite, work));
  }

  read<T>(work: Work<T>): Promise<T> {
    return this.transaction(this.dialect.beginRead, work);
  }

  /** Tries again while another program holds the database. Meanwhile this one can read, and do other work. */
  async patiently<T>(attempt: () => Promise<T>): Promise<T> {
    for (const start = performance.now(); performance.now() - start < PATIENCE_MS; await setTimeout(RETRY_MS)) {
      try {
        return await attempt();
      } catch (error) {
        if (!this.dialect.isBusy(error)) throw error;
      }
    }
    throw new StoreError('busy', 'Another program is holding the database. Try again.');
  }

  private transaction<T>(begin: string[], work: Work<T>): Promise<T> {
    return this.db.connection().execute(async (db) => {
      try {
        await runStatements(db, begin);
        const result = await work(db);
        await runStatements(db, ['commit']);
        return result;
      } catch (error) {
        // The failure may itself have ended the transaction, and is the one to report.
        await runStatements(db, ['rollback']).catch(() => {});
        throw error;
      }
    });
  }
}
