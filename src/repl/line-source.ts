import type { Interface } from 'node:readline';
import { setImmediate as nextTurn } from 'node:timers/promises';

/** What `read` gives when the user abandons an entry with Ctrl-C. */
export const CANCELLED = Symbol('cancelled');

/** Lines from a pipe. The terminal builds on this. */
export class LineSource {
  protected readonly queue: (string | typeof CANCELLED)[] = [];
  protected isClosed = false;
  private wake: (() => void) | null = null;

  constructor(protected readonly readline: Interface) {
    readline.on('line', (line) => this.add(line));
    readline.on('close', () => {
      this.isClosed = true;
      this.wake?.();
    });
  }

  protected add(line: string | typeof CANCELLED): void {
    this.queue.push(line);
    this.wake?.();
  }

  /** The next line, or null at the end. `_earlier` is what the entry has so far. */
  async read(_earlier: string): Promise<string | typeof CANCELLED | null> {
    while (this.queue.length === 0 && !this.isClosed) await new Promise<void>((resolve) => (this.wake = resolve));
    return this.queue.shift() ?? null;
  }

  /** The next line that `counts`, if it is here already, as it is in a script or a paste. */
  async peek(counts: (line: string) => boolean): Promise<string | undefined> {
    await nextTurn();
    return this.queue.find((line): line is string => line !== CANCELLED && counts(line));
  }

  /** Runs the work for an entry. */
  whileRunning(_entry: string, work: () => Promise<void>): Promise<void> {
    return work();
  }

  close(): void {
    this.readline.close();
  }
}
