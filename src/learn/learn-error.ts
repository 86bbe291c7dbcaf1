export type LearnErrorCode = 'bad-example' | 'value-not-found' | 'no-rule' | 'nothing-varies';

/** Examples from which no query can be learned. */
export class LearnError extends Error {
  override readonly name = 'LearnError';

  constructor(
    readonly code: LearnErrorCode,
    message: string,
  ) {
    super(message);
  }
}
