import { compile } from '../compile.ts';
import { type Query, QueryError, type StreamOptions } from '../language/index.ts';
import { type BatchListener, runBatch } from '../run/batch.ts';
import { readPages } from '../run/read-page.ts';
import type { QuerySource } from '../run/stored-queries.ts';
import { UserError } from '../run/user-error.ts';
import { inputsOrStdin, pageOptionsOf, type QueryOptions } from './options.ts';
import { paramsFor } from './params.ts';
import { explain, reportInput } from './report.ts';

/** Compiles a query and works with it. An error that is no input's fault is a bad call, placed in the query's file. */
export async function withQuery(
  { text, file }: QuerySource,
  options: QueryOptions,
  work: (query: Query) => Promise<void>,
): Promise<void> {
  try {
    await work(compile(text, options));
  } catch (error) {
    throw error instanceof QueryError ? new UserError(explain(error, file)) : error;
  }
}

export interface Execution extends Pick<BatchListener, 'onRows'>, Pick<StreamOptions, 'finishRow'> {
  source: QuerySource;
  inputs: string[];
  options: QueryOptions;
}

/** Runs a query over the inputs of a command line, naming the bad ones on standard error. */
export async function execute(query: Query, { source, inputs, options, onRows, finishRow }: Execution): Promise<void> {
  const stream = query.stream({ params: paramsFor(query, options), finishRow });
  const pages = query.input === null ? [] : readPages(inputsOrStdin(inputs), pageOptionsOf(options));
  await runBatch(stream, pages, { onRows, onFailure: (name, problem) => reportInput(name, problem, source.file) });
}
