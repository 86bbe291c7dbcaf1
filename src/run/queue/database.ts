import pg from 'pg';
import { withoutPassword } from '../../web/index.ts';
import { UserError } from '../user-error.ts';

/** BullMQ's tables and ours share a schema, apart from any store in the same database. */
const SCHEMA = 'weboql_queue';
/** Its number changes whenever jobs or answers change shape, so that versions never misread each other. */
export const QUEUE_NAME = 'pages-1';

const CONNECT_TIMEOUT_MS = 10_000;

/**
 * Answers have a table of their own. BullMQ's events are read by a cursor that can pass over a slower commit, and
 * its finished jobs come back with all their input.
 */
const TABLES = `
  select pg_advisory_xact_lock(hashtext('${SCHEMA}'));
  create schema if not exists ${SCHEMA};
  create table if not exists ${SCHEMA}.runs (id uuid primary key, assignment text not null, seen_at timestamptz not null);
  create table if not exists ${SCHEMA}.answers (
    run uuid references ${SCHEMA}.runs on delete cascade,
    job text,
    answer text not null,
    primary key (run, job)
  );
  create unlogged table if not exists ${SCHEMA}.hosts (host text primary key, not_before timestamptz not null)`;

export const bullConnection = (url: string): { connectionString: string; schema: string; migrate: boolean } => ({
  connectionString: url,
  schema: SCHEMA,
  migrate: true,
});

export function queueError(url: string, error: unknown): UserError {
  const { message, code } = error as NodeJS.ErrnoException;
  return new UserError(`The queue at ${withoutPassword(url).split('?', 1)[0]} cannot be used: ${message || code}.`);
}

/** Connections that stay open, to a database that has the queue's tables. */
export async function connect(url: string, connections: number): Promise<pg.Pool> {
  const pool = new pg.Pool({
    connectionString: url,
    max: connections,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: CONNECT_TIMEOUT_MS,
    options: `-c search_path=${SCHEMA}`,
  });
  // A lost connection fails the statement that uses it. Unheard, its event would end the process.
  pool.on('error', () => {});
  try {
    await pool.query(TABLES);
    return pool;
  } catch (error) {
    await pool.end();
    throw queueError(url, error);
  }
}
