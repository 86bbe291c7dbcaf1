import { type Json, QueryError, type RunOptions } from '../../language/index.ts';
import type { PageOptions } from '../../tree/index.ts';
import type { Outcome } from '../outcome.ts';

/** What a thread is told once, when it starts. */
export interface Job {
  text: string;
  params: RunOptions['params'];
  pageOptions: PageOptions;
}

/** An outcome as it crosses between threads. JSON text crosses faster than values do, and a class does not cross. */
export type PackedOutcome =
  | { name: string; json: string }
  | { name: string; problem: string }
  | ({ name: string } & Pick<QueryError, 'code' | 'summary' | 'span'>);

export function pack(outcome: Outcome): PackedOutcome {
  if ('rows' in outcome) return { name: outcome.name, json: JSON.stringify(outcome.rows) };
  const { name, problem } = outcome;
  if (typeof problem === 'string') return { name, problem };
  return { name, code: problem.code, summary: problem.summary, span: problem.span };
}

export function unpack(packed: PackedOutcome, queryText: string): Outcome {
  const { name } = packed;
  if ('json' in packed) return { name, rows: JSON.parse(packed.json) as Json[] };
  if ('problem' in packed) return packed;
  return { name, problem: new QueryError(packed.code, packed.summary, queryText, packed.span) };
}
