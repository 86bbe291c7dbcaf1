import { deserialize } from 'node:v8';
import { createPostgresBackend, Worker } from 'bullmq';
import type { Pool } from 'pg';
import type { HostGate } from '../../web/index.ts';
import type { Assignment } from '../assignment.ts';
import { UserError } from '../user-error.ts';
import { bullConnection, connect, outageOf, QUEUE_NAME, superviseBull } from './database.ts';
import { RunContext } from './run-context.ts';
import { Sandbox, type SandboxLimits } from './sandbox.ts';
import { SharedHostGate } from './shared-gate.ts';
import type { JobData, Task } from './tasks.ts';

export interface WorkerSettings extends SandboxLimits {
  queue: string;
  /** Jobs under way at once. Most of them wait for the network. */
  concurrency: number;
}

/** The jobs of a worker that has been silent for `lockDuration` milliseconds go to the others, a few times at most. */
const STALLING = { lockDuration: 15_000, stalledInterval: 2000, maxStalledCount: 3 };
/** Milliseconds between looks for runs that have ended. */
const SWEEP = 10_000;

/** A job that is done twice has one answer, and that of a run which has ended has none. */
const SAVE_ANSWER = `
  with done as (delete from tasks where run = $1 and job = $2 returning run, job)
  insert into answers select run, job, $3 from done`;

/** The runs that a worker has had jobs from, for as long as they last. */
class Runs {
  private readonly contexts = new Map<string, RunContext>();

  constructor(
    private readonly pool: Pool,
    private readonly gate: HostGate,
    private readonly sandbox: Sandbox,
  ) {}

  async perform(jobId: string, { run }: JobData): Promise<void> {
    const context = this.contexts.get(run) ?? (await this.load(run));
    const { rows } = await this.pool.query<{ task: Buffer }>('select task from tasks where run = $1 and job = $2', [
      run,
      jobId,
    ]);
    if (context === undefined || rows.length === 0) return;
    const answer = await context.perform(deserialize(rows[0].task) as Task);
    await this.pool.query(SAVE_ANSWER, [run, jobId, JSON.stringify(answer)]);
  }

  async sweep(): Promise<void> {
    const known = [...this.contexts.keys()];
    const { rows } = await this.pool.query<{ id: string }>('select id from runs');
    await this.close(known.filter((run) => !rows.some(({ id }) => id === run)));
  }

  async close(runs = [...this.contexts.keys()]): Promise<void> {
    const ended = runs.map((run) => this.contexts.get(run));
    for (const run of runs) this.contexts.delete(run);
    await Promise.all(ended.map((context) => context?.close()));
  }

  private async load(run: string): Promise<RunContext | undefined> {
    const { rows } = await this.pool.query<{ assignment: string }>('select assignment from runs where id = $1', [run]);
    // Another job of the run may have got here first.
    if (rows.length > 0 && !this.contexts.has(run)) {
      this.contexts.set(run, new RunContext(JSON.parse(rows[0].assignment) as Assignment, this.gate, this.sandbox));
    }
    return this.contexts.get(run);
  }
}

/** Takes jobs from a queue. Gives the function that stops it, once the jobs under way are done. */
export async function startWorker(
  settings: WorkerSettings,
  onProblem: (message: string) => void,
): Promise<() => Promise<void>> {
  const { queue, concurrency } = settings;
  const pool = await connect(queue, 4);
  const session = await connect(queue, 1);
  const sandbox = new Sandbox(settings);
  const runs = new Runs(pool, new SharedHostGate(session), sandbox);
  const worker = new Worker(
    QUEUE_NAME,
    (job) => runs.perform(job.id!, job.data as JobData),
    { connection: bullConnection(queue), concurrency, ...STALLING },
    createPostgresBackend,
  );
  superviseBull(worker.getBackend(), queue);
  const report = (error: unknown): void => onProblem(outageOf(queue, error));
  worker.on('error', report).on('failed', (_job, error) => onProblem(error.message));
  const sweeping = setInterval(() => runs.sweep().catch(report), SWEEP);
  const stop = async (): Promise<void> => {
    clearInterval(sweeping);
    await worker.close();
    await runs.close();
    await Promise.all([sandbox.close(), pool.end(), session.end()]);
  };
  try {
    await worker.waitUntilReady();
    return stop;
  } catch (error) {
    await stop();
    throw new UserError(outageOf(queue, error));
  }
}
