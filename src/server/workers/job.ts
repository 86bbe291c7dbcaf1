// What passes between the server and its worker processes.
import type { ErrorCode, QueryLimits } from '../../language/index.ts';
import type { PageLimits } from '../../tree/index.ts';
import type { ExplorerField } from '../playground/explore.ts';

export interface PageInput {
  html: string;
  url: string | null;
  /** What the page's bytes were written in, which is what the queries of its links are encoded in. */
  charset?: string;
}

/** The pages that a query has asked for so far, by address; null for one that cannot be had. */
export type Browsed = Map<string, PageInput | null>;

export type Job =
  /** `params` is JSON text, which crosses between processes however deep it is. */
  | { kind: 'query'; query: string; params: string; page: PageInput | null; browsed?: Browsed }
  /** A query made from the selection of a `page` field. */
  | { kind: 'view'; query: string; params: string; page: PageInput }
  /** For the playground, with a field's arguments as `params`. */
  | { kind: 'explore'; field: ExplorerField; params: string; page: PageInput; browsed?: Browsed }
  | { kind: 'decode'; params: string; page: null }
  | { kind: 'game'; page: PageInput };

/** What a request has left to spend. */
export interface Allowance {
  milliseconds: number;
  bytes: number;
  /** Values of a `page` field, each of which the server's own thread has to resolve. */
  values: number;
}

export type JobLimits = PageLimits & QueryLimits;

export interface Task {
  job: Job;
  allowance: Allowance;
  limits: JobLimits;
}

export interface Failure {
  code: string;
  message: string;
  details?: Record<string, unknown>;
}

export type Outcome = { json: string } | { failure: Failure } | { exceeded: keyof Allowance } | { wanted: string[] };

export type Reply = Outcome & { spent: Allowance };

/** What a worker says during a task: that its query may wait from now on, or what it waits for. */
export type Notice = { kind: 'waiting' } | { kind: 'collection'; id: number; name: string };

/** Each batch is a list of rows, as JSON. */
export type Answer = { id: number } & ({ batches: string[] } | { code: ErrorCode; problem: string });
