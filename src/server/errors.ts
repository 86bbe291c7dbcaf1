import type { FastifyBaseLogger } from 'fastify';
import { type ExecutionResult, GraphQLError, type GraphQLFormattedError } from 'graphql';
import { StoreError } from '../store/index.ts';

/** An error that is meant for the client. Any other is hidden from it. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: string,
    message: string,
    readonly details: Record<string, unknown> = {},
  ) {
    super(message);
  }
}

/** For refusals of a whole request. That of one field leaves the status at 200. */
const STATUS_OF_CODE = new Map([
  ['unauthenticated', 401],
  ['forbidden', 403],
  ['busy', 503],
]);

/** Fastify and mercurius give a bad request a status, and list its mistakes if it has several. */
type Cause = Error & { statusCode?: number; errors?: Error[] };

const isBadRequest = ({ statusCode = 500 }: Cause): boolean => statusCode < 500;

function describe(error: GraphQLError, log: FastifyBaseLogger): GraphQLFormattedError[] {
  const cause: Cause = error.originalError ?? error;
  const { locations, path } = error;
  // The reason names the database's file or host.
  if (cause instanceof StoreError && cause.code === 'unavailable') {
    log.error({ path }, cause.message);
    const message = "The database cannot be used just now. The server's log has the reason.";
    return [{ message, locations, path, extensions: { code: cause.code } }];
  }
  if (cause instanceof Refusal || cause instanceof StoreError) {
    const details = cause instanceof Refusal && cause.details;
    return [{ message: cause.message, locations, path, extensions: { code: cause.code, ...details } }];
  }
  if (cause instanceof GraphQLError || (path === undefined && isBadRequest(cause))) {
    return ((cause as Cause).errors ?? [error]).map((mistake: Partial<GraphQLError> & Error) => ({
      message: mistake.message,
      locations: mistake.locations,
      path,
      extensions: { code: 'bad-request' },
    }));
  }
  log.error({ err: cause, path }, 'internal error');
  return [{ message: 'Internal server error.', locations, path, extensions: { code: 'internal' } }];
}

function statusOf({ data, errors = [] }: ExecutionResult): number {
  if (data !== undefined) return 200;
  const cause: Cause | undefined = errors[0].originalError;
  if (cause === undefined || cause instanceof GraphQLError) return 400;
  if (cause instanceof Refusal) return STATUS_OF_CODE.get(cause.code) ?? 400;
  return cause.statusCode ?? 500;
}

export function formatErrors(
  result: ExecutionResult,
  log: FastifyBaseLogger,
): { statusCode: number; response: ExecutionResult } {
  const errors = (result.errors ?? []).flatMap((error) => describe(error, log));
  return { statusCode: statusOf(result), response: { data: result.data, errors: errors as GraphQLError[] } };
}
