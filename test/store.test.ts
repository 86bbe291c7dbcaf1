import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { sql } from 'kysely';
import { Database } from '../src/store/database.ts';
import { openStore } from '../src/store/index.ts';
import { migrate } from '../src/store/migrations.ts';
import { sqlite as sqliteDialect } from '../src/store/sqlite.ts';
import { collectionTests } from './store/collections.ts';
import { gameTests } from './store/games.ts';
import { scratch } from './support/command.ts';
import { sqlite } from './support/databases.ts';

const databases = sqlite();

gameTests(databases);
collectionTests(databases);

test('SQLite runs with WAL and synchronous=FULL, also when reopened', async () => {
  const file = await databases.fresh();
  await (await openStore(file)).close();
  const database = new Database(await sqliteDialect(file, true));
  await migrate(database);
  const { rows } = await sql`select * from pragma_journal_mode, pragma_synchronous`.execute(database.db);
  await database.db.destroy();
  assert.deepEqual(rows, [{ journal_mode: 'wal', synchronous: 2 }]);
});

test('a newer file keeps every byte', async () => {
  const folder = scratch();
  const file = join(folder, 'later.db');
  await databases.sql(file, 'create table weboql_migrations as select 999 as version');
  const before = readFileSync(file);
  await assert.rejects(openStore(file), { code: 'too-new' });
  assert.deepEqual([readFileSync(file), readdirSync(folder)], [before, ['later.db']]);
});

test('what is no database is refused by name', async () => {
  const folder = scratch({ 'notes.txt': 'These are my notes. '.repeat(20) });
  await assert.rejects(openStore(join(folder, 'notes.txt')), /notes\.txt cannot be opened: file is not a database/);
  await assert.rejects(openStore(join(folder, 'no/such.db')), /directory does not exist/);
  await assert.rejects(openStore('mysql://db.example/games'), /SQLite file, or a postgres/);
  await assert.rejects(openStore(''), /SQLite file, or a postgres/);
});
