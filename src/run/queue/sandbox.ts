import { Tinypool } from 'tinypool';
import { LocalHostGate } from '../../web/host-gate.ts';
import type { Assignment } from '../assignment.ts';
import type { Findings } from '../examiner.ts';
import type { Input } from '../inputs.ts';
import type { PackedOutcome } from '../jobs/messages.ts';
import type { Reading } from './child.ts';

export interface SandboxLimits {
  jobs: number;
  /** Seconds of reading for one page. */
  pageTime: number;
}

/** The first try may have met a process that was dying of something else. */
const TRIES = 2;

/** Reads pages in processes of their own, so that one which runs away or runs out of memory costs only itself. */
export class Sandbox {
  private readonly pool: Tinypool;
  /** A page's time starts when a process is free for it. */
  private readonly turns = new LocalHostGate();
  private readonly closing = new AbortController();

  constructor(private readonly limits: SandboxLimits) {
    this.pool = new Tinypool({
      filename: new URL('child.js', import.meta.url).href,
      runtime: 'child_process',
      serialization: 'advanced',
      minThreads: limits.jobs,
      maxThreads: limits.jobs,
    });
    // An idle process that ends is replaced.
    this.pool.on('error', () => {});
  }

  async rows(assignment: Assignment, input: Input): Promise<PackedOutcome> {
    const result = await this.read<PackedOutcome>({ assignment, method: 'rows', input });
    return typeof result === 'string' ? { name: input.name, problem: result } : result;
  }

  async findings(assignment: Assignment, input: Input): Promise<Findings> {
    const result = await this.read<Findings>({ assignment, method: 'findings', input });
    return typeof result === 'string'
      ? { kind: 'other', links: [], outcome: { name: input.name, problem: result } }
      : result;
  }

  close(): Promise<void> {
    this.closing.abort();
    return this.pool.destroy();
  }

  /** The result, or why the page was set aside. */
  private read<T>(reading: Reading): Promise<T | string> {
    const { jobs, pageTime } = this.limits;
    return this.turns.pass('processes', { perHost: jobs, gap: 0 }, this.closing.signal, async () => {
      for (let tries = 1; ; tries++) {
        const overtime = new AbortController();
        const timer = setTimeout(() => overtime.abort(), pageTime * 1000);
        try {
          return (await this.pool.run(reading, { signal: overtime.signal })) as T;
        } catch (error) {
          if (tries < TRIES) continue;
          const reason = overtime.signal.aborted
            ? `Reading it takes over ${pageTime} s (the worker's --page-time).`
            : `Reading it fails: ${(error as Error).message}.`;
          return `This was set aside. ${reason}`;
        } finally {
          clearTimeout(timer);
        }
      }
    });
  }
}
