import { availableParallelism } from 'node:os';
import { DEFAULT_QUERY_LIMITS, type QueryLimits } from '../language/index.ts';
import type { PageLimits } from '../tree/index.ts';

const MEGABYTE = 1024 * 1024;

export interface ServerLimits extends PageLimits, QueryLimits {
  /** Seconds that the queries and database reads of one request may take, together. Waiting for a worker does not count. */
  timeout: number;
  /** Bytes of JSON that the queries of one request may give, together. */
  maxResult: number;
  /** Megabytes of heap for each worker process. */
  maxMemory: number;
  workers: number;
  /** Requests that may wait for a worker. */
  maxQueue: number;
  /** Pages that one request may fetch. */
  maxPages: number;
  /** Seconds for fetching one page. */
  fetchTimeout: number;
  maxDepth: number;
  maxAliases: number;
  maxCost: number;
}

export const DEFAULT_SERVER_LIMITS: ServerLimits = {
  ...DEFAULT_QUERY_LIMITS,
  maxBytes: 16 * MEGABYTE,
  maxElements: 1_000_000,
  timeout: 5,
  maxResult: 16 * MEGABYTE,
  maxMemory: 512,
  // Even on a small machine, a few runaway queries must leave a worker for everyone else.
  workers: Math.min(Math.max(availableParallelism(), 4), 8),
  maxQueue: 256,
  maxPages: 20,
  fetchTimeout: 30,
  // The usual introspection query is 15 deep.
  maxDepth: 16,
  maxAliases: 50,
  maxCost: 10_000,
};

export interface AccessSettings {
  /** The address to listen on. */
  host: string;
  /** Each token's secret, by its name. With none, whoever can connect may do everything. */
  tokens: ReadonlyMap<string, string>;
  /** Whether games can be read without a token. */
  publicRead: boolean;
  /** Further names that the server may be called by. */
  allowHost: string[];
  /** The web apps that may call it. */
  allowOrigin: string[];
}

export interface ServerSettings extends ServerLimits, AccessSettings {
  port: number;
  /** A SQLite file or a `postgres://` URL. */
  db?: string;
  /** Folders of query files. */
  queries: string[];
  /** Private hosts that pages may be fetched from. */
  allowFetch: string[];
  logLevel: string;
}
