import { Option } from 'commander';
import { DEFAULT_DATABASE } from '../run/open-store.ts';

export const databaseOption = (): Option =>
  new Option('--db <file|url>', `a SQLite file or a postgres:// URL (default: $WEBOQL_DB, else ${DEFAULT_DATABASE})`);
