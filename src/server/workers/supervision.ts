import { setImmediate } from 'node:timers/promises';
import type { TinypoolChannel } from 'tinypool';
import { type Store, StoreError } from '../../store/index.ts';
import type { Answer, Notice, Task } from './job.ts';

/** The server's side of one task: it serves what a waiting query asks for, and keeps its time. */
export class Supervision implements TinypoolChannel {
  /** Aborting it ends the worker. The reason is the string `timeout`, or an internal error. */
  readonly controller = new AbortController();
  private timer: NodeJS.Timeout | undefined;
  private send: (answer: Answer) => void = () => {};
  private isOver = false;

  constructor(
    private readonly task: Task,
    private readonly store: () => Store,
  ) {}

  onMessage(send: (answer: Answer) => void): void {
    this.send = send;
  }

  /** Called with each message from the worker. */
  postMessage(notice: Notice): void {
    if (this.isOver) return;
    if (notice.kind === 'waiting') {
      // Once a query has waited, it runs outside the worker's own timeout.
      this.timer = setTimeout(() => this.controller.abort('timeout'), this.task.allowance.milliseconds);
    } else {
      this.readCollection(notice.id, notice.name).then(
        (answer) => this.isOver || this.send(answer),
        (error: unknown) => this.controller.abort(error),
      );
    }
  }

  end(): void {
    this.isOver = true;
    clearTimeout(this.timer);
  }

  /** A collection is an input as a page is, and has the same limit on size. */
  private async readCollection(id: number, name: string): Promise<Answer> {
    const { maxBytes } = this.task.limits;
    const batches: string[] = [];
    let bytes = 0;
    try {
      for await (const rows of this.store().collections.rows(name)) {
        batches.push(JSON.stringify(rows));
        bytes += Buffer.byteLength(batches.at(-1)!);
        // SQLite never waits, so other requests get no turn unless they are given one.
        await setImmediate();
        if (bytes > maxBytes || this.isOver) break;
      }
    } catch (error) {
      if (!(error instanceof StoreError) || error.isOutage) throw error;
      return { id, code: 'bad-value', problem: error.message };
    }
    if (bytes <= maxBytes) return { id, batches };
    const limit = `the size limit of ${maxBytes.toLocaleString('en')} bytes`;
    return { id, code: 'limit', problem: `The collection is over ${limit}. Page it, or raise --max-bytes.` };
  }
}
