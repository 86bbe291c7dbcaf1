import { compile } from '../compile.ts';
import { type Query, QueryError, type StreamOptions } from '../language/index.ts';
import { type BatchListener, runBatch } from '../run/batch.ts';
import { addressesIn } from '../run/browsing-query.ts';
import { collectionReader } from '../run/collections.ts';
import { countInputs } from '../run/inputs.ts';
import type { StoreChoice } from '../run/open-store.ts';
import type { QuerySource } from '../run/stored-queries.ts';
import { UserError } from '../run/user-error.ts';
import { isWebAddress } from '../web/index.ts';
import { browserFor } from './browser.ts';
import { inputsOrStdin, type QueryOptions } from './options.ts';
import { paramsFor } from './params.ts';
import { openQueue, requirePageQuery } from './queue.ts';
import { explain } from './report.ts';
import { RunReporter } from './run-reporter.ts';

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

export interface Execution extends Pick<BatchListener, 'onRows'>, Pick<StreamOptions, 'finishRow' | 'capabilities'> {
  source: QuerySource;
  inputs: string[];
  options: QueryOptions & StoreChoice;
  /** Takes rows as NDJSON text when they come so, which spares reading them and writing them again. */
  onLines?(lines: string): Promise<void>;
  /** Runs after the last rows, and before the summary. */
  onEnd?(): Promise<void>;
}

function listenerFor({ onRows, onLines }: Execution, reporter: RunReporter): BatchListener {
  const deliver = async (pages: number, rows: number, write: () => Promise<void> | void): Promise<void> => {
    if (rows > 0 && process.stdout.isTTY) reporter.progress.clear();
    await write();
    reporter.count({ pages, rows });
  };
  return {
    onRows: (rows, name) => deliver(name === null ? 0 : 1, rows.length, () => onRows(rows, name)),
    onWritten: onLines && (({ lines, count }) => deliver(1, count, () => onLines(lines))),
    onFailure(name, problem) {
      reporter.count({ pages: 1 });
      reporter.failure(name, problem);
    },
  };
}

/**
 * Runs a query over the inputs of a command line, naming the bad ones on standard error. The rows go to `onRows`,
 * and `capabilities` are given to the query beside `browse` and `collection`.
 */
export async function execute(query: Query, execution: Execution): Promise<void> {
  const { source, options, finishRow } = execution;
  const params = paramsFor(query, options);
  const args = query.input === null ? [] : inputsOrStdin(execution.inputs);
  const reporter = new RunReporter(source.file, () => countInputs(args));
  const named = [...args.filter(isWebAddress), ...addressesIn(query, params)];
  const browser = browserFor(options, named, reporter.failure);
  const capabilities = { browse: browser.browse, collection: collectionReader(options), ...execution.capabilities };
  const { jobs, maxPages, queue } = options;
  if (queue !== undefined) requirePageQuery(query, '--queue');
  const assignment = { query: { text: query.text, params, maxPages }, options: browser.options, named };
  const dispatcher = queue === undefined ? undefined : await openQueue(queue, assignment, reporter);
  try {
    const batch = { query, args, browser, jobs, dispatcher, params, capabilities, maxPages, finishRow };
    await runBatch(batch, listenerFor(execution, reporter));
  } finally {
    reporter.progress.clear();
    await Promise.all([browser.close(), dispatcher?.close()]);
  }
  await execution.onEnd?.();
  reporter.finish(options.summary);
}
