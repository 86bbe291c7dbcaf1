import { type Json, QueryError, type QueryStream } from '../language/index.ts';
import type { ReadResult } from './read-page.ts';

export interface BatchListener {
  /** May wait, which holds back the reading of more pages. */
  onRows(rows: Json[], inputName: string | null): Promise<void> | void;
  /** A bad input, or the query failing on it. The other inputs go on. */
  onFailure(inputName: string, problem: string | QueryError): void;
}

/** Feeds pages to a query and hands on its rows as they come, in input order. */
export async function runBatch(
  stream: QueryStream,
  inputs: AsyncIterable<ReadResult> | Iterable<ReadResult>,
  listener: BatchListener,
): Promise<void> {
  for await (const input of inputs) {
    if (input.page === null) {
      listener.onFailure(input.name, input.problem);
      continue;
    }
    try {
      await listener.onRows(await stream.push(input.page), input.name);
    } catch (error) {
      if (!(error instanceof QueryError)) throw error;
      listener.onFailure(input.name, error);
    }
    if (stream.isFull) break;
  }
  await listener.onRows(await stream.end(), null);
}
