export type StoreErrorCode =
  'no-driver' | 'cannot-open' | 'too-new' | 'busy' | 'invalid' | 'not-found' | 'duplicate' | 'stale-version';

/** A refusal by the store, worded for the person who asked. */
export class StoreError extends Error {
  override readonly name = 'StoreError';

  constructor(
    readonly code: StoreErrorCode,
    message: string,
  ) {
    super(message);
  }
}
