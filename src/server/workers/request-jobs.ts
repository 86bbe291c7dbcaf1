import { setImmediate } from 'node:timers/promises';
import { withDeadline } from '../../web/index.ts';
import { Refusal } from '../errors.ts';
import type { RequestPages } from '../request-pages.ts';
import type { ServerLimits } from '../settings.ts';
import type { Allowance, Job } from './job.ts';
import type { WorkerPool } from './pool.ts';

type QueryJob = Extract<Job, { kind: 'query' }>;

const MOST_PAGE_VALUES = 100_000;

function overLimit(what: keyof Allowance, { timeout, maxResult }: ServerLimits): Refusal {
  if (what === 'milliseconds') {
    return new Refusal('timeout', `The request is over the time limit of ${timeout} s. Raise it with --timeout.`);
  }
  const [limit, advice] =
    what === 'bytes'
      ? [`${maxResult.toLocaleString('en')} bytes`, 'Raise it with --max-result.']
      : [`${MOST_PAGE_VALUES.toLocaleString('en')} values from page`, 'Pass first, or use extract.'];
  return new Refusal('result-too-large', `The result is over the size limit of ${limit}. ${advice}`);
}

/** The jobs and reads of one request. They share its allowance and take turns, so that it never holds more than one worker. */
export class RequestJobs {
  private readonly left: Allowance;
  private turn: Promise<unknown> = Promise.resolve();
  /** Set once a job has cost a worker its life, which the request gets no second chance to do. */
  private fatal: Refusal | null = null;

  constructor(
    private readonly pool: WorkerPool,
    private readonly pages: RequestPages,
  ) {
    this.left = { milliseconds: pool.limits.timeout * 1000, bytes: pool.limits.maxResult, values: MOST_PAGE_VALUES };
  }

  async run<Result>(job: Job): Promise<Result> {
    return JSON.parse(await this.runForJson(job)) as Result;
  }

  runForJson(job: Job): Promise<string> {
    return this.inTurn(() => this.runNow(job));
  }

  /** Reads the database. A statement of SQLite's cannot be interrupted, so the request ends after it. */
  read<Result>(work: () => Promise<Result>): Promise<Result> {
    return this.inTurn(async () => {
      // SQLite never waits, so other requests get no turn unless they are given one.
      await setImmediate();
      this.checkTime();
      const start = performance.now();
      try {
        return await withDeadline(work(), this.left.milliseconds, () => this.outOfTime());
      } finally {
        this.left.milliseconds -= performance.now() - start;
      }
    });
  }

  private inTurn<Result>(step: () => Promise<Result>): Promise<Result> {
    const result = this.turn.then(step);
    this.turn = result.catch((error: unknown) => {
      if (error instanceof Refusal && error.code === 'out-of-memory') this.fatal = error;
    });
    return result;
  }

  private outOfTime(): Refusal {
    this.left.milliseconds = 0;
    return overLimit('milliseconds', this.pool.limits);
  }

  private checkTime(): void {
    if (this.left.milliseconds <= 0) throw this.outOfTime();
  }

  private async runNow(job: Job): Promise<string> {
    const { left, pool } = this;
    if (this.fatal !== null) throw this.fatal;
    this.checkTime();
    const reply = await pool.run(job, left);
    left.milliseconds -= reply.spent.milliseconds;
    left.bytes -= reply.spent.bytes;
    left.values -= reply.spent.values;
    if ('exceeded' in reply) throw overLimit(reply.exceeded, pool.limits);
    if ('failure' in reply) throw new Refusal(reply.failure.code, reply.failure.message, reply.failure.details);
    if ('json' in reply) return reply.json;
    return this.runNow(await this.withPages(job as QueryJob, reply.wanted));
  }

  private async withPages(job: QueryJob, wanted: string[]): Promise<QueryJob> {
    const fetched = await Promise.all(
      wanted.map(async (address) => [address, await this.pages.browse(address)] as const),
    );
    return { ...job, browsed: new Map([...(job.browsed ?? []), ...fetched]) };
  }
}
