import { digest } from '../values.ts';
import type { Json, JsonRecord } from './shape.ts';

/** Null for a row that has no value in any of the key's fields. A row that is no record has the one field `value`. */
export function keyOf(row: Json, fields: readonly string[]): string | null {
  const record: JsonRecord = typeof row === 'object' && row !== null && !Array.isArray(row) ? row : { value: row };
  const values = fields.map((field) => (Object.hasOwn(record, field) ? record[field] : null));
  return values.every((value) => value === null || value === '') ? null : digest(JSON.stringify(values));
}
