import type { Selectable } from 'kysely';
import { StoreError } from '../store-error.ts';
import type { CollectionsTable, Connection } from '../tables.ts';
import { chunks, MOST_LISTED } from '../values.ts';
import { keyOf } from './key.ts';
import { itemTables, loadMapping, MappingBuilder, type Table } from './mapping.ts';
import { type Json, Shape } from './shape.ts';
import { ItemWriter } from './write-items.ts';

export type PutTally = { added: number; replaced: number };

/** Of rows with one key, the last is kept, in the place of the first. */
function keyed(rows: Json[], fields: string[]): [key: string | null, row: Json][] {
  if (fields.length === 0) return rows.map((row) => [null, row]);
  const byKey = new Map(rows.map((row) => [keyOf(row, fields), row]));
  if (byKey.has(null)) throw new StoreError('invalid', `A row has no value for the key ${fields.join(', ')}.`);
  return [...byKey];
}

/** Deletes the rows that have these keys, with their items in child tables, and gives the ids that they had. */
async function vacate(db: Connection, top: Table, keys: string[]): Promise<Map<string | null, number>> {
  const ids = new Map<string | null, number>();
  for (const some of chunks(keys, MOST_LISTED)) {
    const rows = await itemTables(db)
      .deleteFrom(top.name)
      .where('row_key', 'in', some)
      .returning(['id', 'row_key'])
      .execute();
    for (const { id, row_key } of rows) ids.set(row_key!, id);
  }
  return ids;
}

/** Stores rows, in a write transaction. One that has a stored row's key takes that row's place. */
export async function putRows(
  db: Connection,
  collection: Selectable<CollectionsTable>,
  rows: Json[],
): Promise<PutTally> {
  const entries = keyed(rows, JSON.parse(collection.key_fields) as string[]);
  const shape = new Shape();
  for (const [, row] of entries) shape.observe(row);
  const top = await loadMapping(db, collection.id);
  await new MappingBuilder(db, collection.id).extend(top, shape);

  const keys = entries.flatMap(([key]) => key ?? []);
  const vacated = await vacate(db, top, keys);
  const writer = new ItemWriter(top, collection.next_id);
  for (const [key, row] of entries)
    writer.add(top, shape, row, { id: vacated.get(key) ?? writer.nextId++, row_key: key });
  await writer.insert(db, collection.id);

  const added = entries.length - vacated.size;
  await db
    .updateTable('collections')
    .set({ next_id: writer.nextId, row_count: collection.row_count + added })
    .where('id', '=', collection.id)
    .execute();
  return { added, replaced: rows.length - added };
}
