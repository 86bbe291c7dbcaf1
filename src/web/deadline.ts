/** Settles as `work` does, or rejects with the error of `onExpiry` if that takes too long. The work is not stopped. */
export async function withDeadline<T>(work: Promise<T>, milliseconds: number, onExpiry: () => Error): Promise<T> {
  let timer: NodeJS.Timeout | undefined;
  const expiry = new Promise<never>((_resolve, reject) => (timer = setTimeout(() => reject(onExpiry()), milliseconds)));
  try {
    return await Promise.race([work, expiry]);
  } finally {
    clearTimeout(timer);
  }
}
