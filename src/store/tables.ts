import type { Generated, Kysely } from 'kysely';
import type { CrawlPagesTable } from './crawl/table.ts';

export interface GamesTable {
  /** The order of arrival, which lists and cursors follow. */
  seq: Generated<number>;
  id: string;
  title: string;
  description: string | null;
  type: string | null;
  source: string | null;
  /** A JSON list of `{url, kind}`. */
  media: string;
  uploader: string;
  /** ISO 8601, in UTC. */
  collected_at: string;
  version: number;
  /** A JSON list of field names. */
  corrected: string;
  source_key: string | null;
  origin_key: string | null;
}

/** The tables as the latest migration leaves them. */
export interface Tables {
  weboql_migrations: { version: number; name: string; applied_at: string };
  games: GamesTable;
  crawl_pages: CrawlPagesTable;
  /** Counting the games themselves would take time in proportion to their number. */
  game_counts: { type: string; uploader: string; games: number };
}

export type Connection = Kysely<Tables>;
