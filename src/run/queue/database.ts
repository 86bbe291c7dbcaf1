import pg from 'pg';
import { withoutPassword } from '../../tree/index.ts';
import { UserError } from '../user-error.ts';

/** BullMQ's tables and ours share a schema, apart from any store in the same database. */
const SCHEMA = 'weboql_queue';
/** Its number changes whenever jobs or answers change shape, so that versions never misread each other. */
export const QUEUE_NAME = 'pages-1';

const CONNECT_TIMEOUT_MS = 10_000;

/**
 * Tasks and answers have tables of their own. BullMQ would keep pages as compressed jsonb, which costs more than
 * reading them, and its events are read by a cursor that can pass over a slower commit. They are not logged, since a
 * crash of the database ends every run anyway.
 */
const TABLES = `
  create schema if not exists ${SCHEMA};
  create table ${SCHEMA}.runs (id uuid primary key, assignment text not null, seen_at timestamptz not null);
  create unlogged table ${SCHEMA}.tasks (
    run uuid references ${SCHEMA}.runs on delete cascade,
    job text,
    task bytea not null,
    primary key (run, job)
  );
  alter table ${SCHEMA}.tasks alter task set storage external;
  create unlogged table ${SCHEMA}.answers (
    run uuid references ${SCHEMA}.runs on delete cascade,
    job text,
    answer text not null,
    primary key (run, job)
  );
  create unlogged table ${SCHEMA}.hosts (host text primary key, not_before timestamptz not null)`;

const CREATE_ONCE = `do $$ begin
  perform pg_advisory_xact_lock(hashtext('${SCHEMA}'));
  if not exists (select from pg_tables where schemaname = '${SCHEMA}' and tablename = 'runs') then ${TABLES}; end if;
end $$`;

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
    await pool.query(CREATE_ONCE);
    return pool;
  } catch (error) {
    await pool.end();
    throw queueError(url, error);
  }
}
