import { createHash } from 'node:crypto';

const UNSTORABLE = /[\0\p{Surrogate}]/gu;

/** PostgreSQL's text holds no NUL, and UTF-8 no half of a surrogate pair. */
export const storable = (text: string): string => text.replace(UNSTORABLE, '\ufffd');

/** A key of fixed length for text of any length: PostgreSQL indexes nothing over about 2 KB. */
export const digest = (text: string): string => createHash('sha256').update(text).digest('hex').slice(0, 32);

/** How many values go in one `in (…)`. */
export const MOST_LISTED = 1000;

export function* chunks<T>(items: T[], size: number): Generator<T[]> {
  for (let at = 0; at < items.length; at += size) yield items.slice(at, at + size);
}
