import type { Store } from '../store/index.ts';
import type { RequestPages } from './request-pages.ts';
import type { ServedQuery } from './served-queries.ts';
import type { Verbatim } from './verbatim.ts';
import type { RequestJobs } from './workers/request-jobs.ts';

/** What a request's resolvers work with. */
export interface Context {
  /** The caller's name, or null for one who may only read games. */
  caller: string | null;
  jobs: RequestJobs;
  pages: RequestPages;
  verbatim: Verbatim;
  queries: ReadonlyMap<string, ServedQuery>;
  /** Throws if the server runs without a store. */
  store(): Store;
}
