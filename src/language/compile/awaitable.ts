export type Awaitable<T> = T | Promise<T>;

/** Goes on at once with a plain value, so that code which serves waiting queries keeps pure ones synchronous. */
export const andThen = <T, R>(value: Awaitable<T>, next: (value: T) => Awaitable<R>): Awaitable<R> =>
  value instanceof Promise ? value.then(next) : next(value);

/** Marks work that was started ahead of need. Its failure counts only if it is awaited after all. */
export function speculative<T>(work: Promise<T>): Promise<T> {
  work.catch(() => {});
  return work;
}

/** The most rows or links that are worked on at once. */
export const LOOK_AHEAD = 16;
