// Connections to PostgreSQL, for the store and for the queue.
import type { Socket } from 'node:net';
import pg from 'pg';

export const CONNECTING = { connectionTimeoutMillis: 10_000, fallback_application_name: 'weboql' };
const DEFAULT_SILENCE_SECONDS = 60;

/** A host that loses power or its network closes no connection, so only its silence tells. */
function silenceOf(url: string): number {
  const seconds = Number(URL.parse(url)?.searchParams.get('socket_timeout'));
  return seconds > 0 ? seconds : DEFAULT_SILENCE_SECONDS;
}

const socketOf = (client: pg.PoolClient): Socket => client.connection.stream as Socket;

/** A connection that is lost, or falls silent, fails the statement that uses it and is replaced. */
export function superviseConnections(pool: pg.Pool, url: string): pg.Pool {
  const seconds = silenceOf(url);
  const silence = `the connection was silent for ${seconds} s (socket_timeout in the URL)`;
  // Unheard, the event of a lost connection would end the process.
  pool.on('error', () => {});
  pool.on('connect', (client) => {
    client.on('error', () => {});
    // pg's own query_timeout would hand the connection on in the middle of its transaction.
    socketOf(client).on('timeout', () => socketOf(client).destroy(new Error(silence)));
  });
  pool.on('acquire', (client) => socketOf(client).setTimeout(seconds * 1000));
  pool.on('release', (_error, client) => socketOf(client).setTimeout(0));
  return pool;
}

export const createPool = (url: string, options: pg.PoolConfig): pg.Pool =>
  superviseConnections(new pg.Pool({ ...CONNECTING, ...options, connectionString: url }), url);

/** The database's name for messages. A password may also be among the parameters. */
export function nameOf(url: string): string {
  const address = URL.parse(url);
  return address === null ? 'The PostgreSQL URL' : `postgres://${address.host}${address.pathname}`;
}

/** Failing to reach a host of several addresses gives a code and no message. */
export const reasonOf = ({ message, code }: NodeJS.ErrnoException): string => message || `${code}`;
