export type PageErrorCode = 'binary' | 'undecodable' | 'too-large' | 'too-many-elements' | 'bad-option';

/** The input cannot be read as a page. */
export class PageError extends Error {
  override readonly name = 'PageError';

  constructor(
    readonly code: PageErrorCode,
    message: string,
  ) {
    super(message);
  }
}
