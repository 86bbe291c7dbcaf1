/** Stops gracefully on the first SIGINT or SIGTERM. Another ends the process at once. */
export function stopOnSignal(stop: () => Promise<void>): void {
  const onSignal = (): void => {
    process.off('SIGINT', onSignal).off('SIGTERM', onSignal);
    void stop();
  };
  process.on('SIGINT', onSignal).on('SIGTERM', onSignal);
}
