import { LRUCache } from 'lru-cache';
import { builtins } from './builtins/index.ts';
import { DEFAULT_QUERY_LIMITS, Query, type QueryLimits } from './language/index.ts';

/** Weighed by text, since a compiled query grows with it. */
const compiled = new LRUCache<string, Query>({
  max: 1000,
  maxSize: 2_000_000,
  sizeCalculation: (_query, key) => key.length,
});

/** Parses, checks and compiles a query, or throws a `QueryError`. The same text gives the same query. */
export function compile(text: string, limits: Partial<QueryLimits> = {}): Query {
  const { maxQueryBytes = DEFAULT_QUERY_LIMITS.maxQueryBytes, maxNesting = DEFAULT_QUERY_LIMITS.maxNesting } = limits;
  const key = `${maxQueryBytes} ${maxNesting} ${text}`;
  let query = compiled.get(key);
  if (query === undefined) compiled.set(key, (query = Query.compile(text, builtins, { maxQueryBytes, maxNesting })));
  return query;
}
