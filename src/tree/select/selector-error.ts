export class SelectorError extends Error {
  override readonly name = 'SelectorError';
}
