import { StoreError } from './store-error.ts';

export interface PageRequest {
  first: number;
  after?: string | null;
}

export interface Edge<T> {
  cursor: string;
  node: T;
}

export interface Slice<T> {
  edges: Edge<T>[];
  hasNextPage: boolean;
}

/** A cursor names a place in a list and not a record, so it outlives any change to the list. */
export const toCursor = (list: string, place: number): string => Buffer.from(`${list}:${place}`).toString('base64url');

/** Which of `lists` a cursor is in, and where. */
export function fromCursor(cursor: string, lists: string[]): { list: number; place: number } {
  const [, name, place] = /^(\w+):(\d{1,15})$/.exec(Buffer.from(cursor, 'base64url').toString()) ?? [];
  if (!lists.includes(name)) throw new StoreError('invalid', '"after" is not a cursor from this list.');
  return { list: lists.indexOf(name), place: Number(place) };
}

/** `edges` were read with a limit of one more than `first`. */
export const sliceOf = <T>(edges: Edge<T>[], first: number): Slice<T> => ({
  edges: edges.slice(0, first),
  hasNextPage: edges.length > first,
});

const BATCH_SIZE = 500;

/** A whole list, or its first `limit` items, a batch at a time. */
export async function* batchesOf<T>(
  read: (page: PageRequest) => Promise<Slice<T>>,
  limit = Infinity,
): AsyncGenerator<T[]> {
  let after: string | undefined;
  for (let left = limit; left > 0; left -= BATCH_SIZE) {
    const { edges, hasNextPage } = await read({ first: Math.min(left, BATCH_SIZE), after });
    yield edges.map(({ node }) => node);
    if (!hasNextPage) return;
    after = edges.at(-1)!.cursor;
  }
}
