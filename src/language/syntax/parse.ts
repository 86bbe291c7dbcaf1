import { Fault } from '../query-error.ts';
import type { Program } from './ast.ts';
import { explainFailure } from './explain-failure.ts';
import grammar from './grammar.ohm-bundle.js';
import { semantics } from './semantics.ts';

export interface QueryLimits {
  /** The longest query, in bytes. */
  maxQueryBytes: number;
  /** How deep brackets may nest. */
  maxNesting: number;
}

export const DEFAULT_QUERY_LIMITS: QueryLimits = { maxQueryBytes: 64 * 1024, maxNesting: 32 };

/** Strings, comments, patterns (a slash where a value is expected) and brackets. */
const BRACKET_OR_QUOTED = /"(?:[^"\\\n]|\\.)*"|--.*|(?<=[(,~=:[]\s?)\/(?:[^/\\\n]|\\.)+\/|[()[\]{}]/g;

/** Ohm recurses, so depth is checked before it starts. */
function checkNesting(text: string, maxNesting: number): void {
  let depth = 0;
  for (const { 0: token, index } of text.matchAll(BRACKET_OR_QUOTED)) {
    if (')]}'.includes(token)) depth--;
    else if ('([{'.includes(token) && ++depth > maxNesting) {
      const advice = 'Name the inner parts with let, or raise it with --max-nesting (maxNesting).';
      throw new Fault('limit', `The query nests deeper than the limit of ${maxNesting} levels. ${advice}`, {
        start: index,
        end: index + 1,
      });
    }
  }
}

export function parseQuery(text: string, { maxQueryBytes, maxNesting }: QueryLimits): Program {
  if (Buffer.byteLength(text) > maxQueryBytes) {
    const advice = 'Raise it with --max-query-bytes (maxQueryBytes).';
    throw new Fault('limit', `The query is over the size limit of ${maxQueryBytes} bytes. ${advice}`);
  }
  checkNesting(text, maxNesting);
  const match = grammar.match(text);
  if (match.failed()) {
    const failed = match as unknown as { getRightmostFailures(): { toString(): string }[] };
    throw explainFailure(text, match.getRightmostFailurePosition(), failed.getRightmostFailures().map(String));
  }
  return semantics(match).build() as Program;
}
