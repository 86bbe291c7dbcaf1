import { type Awaitable, LOOK_AHEAD, speculative } from './awaitable.ts';
import { type Frame, type Settle, sharedOf } from './frame.ts';

/** Receives each row of bindings, which stands in the frame. */
export interface RowConsumer {
  /** Says whether more rows are wanted. */
  take(frame: Frame): boolean;
  /** How many more rows could be of use. */
  readonly demand: number;
  /** How many items the first binding has had, which runs on across inputs when it is `pages`. */
  firstPosition: number;
  /** Called between the rows of a select that waits, so that they can be handed on meanwhile. */
  onProgress?(): Promise<void>;
}

/** Runs the rest of the clauses on a row, and says whether more rows are wanted. */
export type Stage = (frame: Frame, consumer: RowConsumer) => boolean;

type Frames = Iterable<Frame> | AsyncIterable<Frame>;

/** One binding or condition. A pure one changes the frame in place; a waiting one works on a stream of copies. */
export type Step =
  { pure: (next: Stage) => Stage } | { waiting: (frames: Frames, consumer: RowConsumer) => AsyncIterable<Frame> };

/** Settles several rows at once, and hands them on in order. */
export function waitFor(settle: Settle | null): Step[] {
  if (settle === null) return [];
  async function* waiting(frames: Frames, consumer: RowConsumer): AsyncIterable<Frame> {
    const started: Promise<Frame>[] = [];
    for await (const frame of frames) {
      started.push(speculative(settle!(frame).then(() => frame)));
      while (started.length > 0 && started.length >= Math.min(LOOK_AHEAD, consumer.demand)) yield started.shift()!;
    }
    yield* started;
  }
  return [{ waiting }];
}

const fuse = (steps: Step[], last: Stage): Stage =>
  steps.reduceRight((next, step) => ('pure' in step ? step.pure(next) : next), last);

/** Runs pure steps ahead of a waiting one, copying out each row that they make. */
function copying(steps: Step[]): (frames: Frames, consumer: RowConsumer) => AsyncIterable<Frame> {
  return async function* (frames, consumer) {
    const made: Frame[] = [];
    const stage = fuse(steps, (frame) => made.push(frame.slice()) > 0);
    for await (const frame of frames) {
      sharedOf(frame).outside.guard(() => stage(frame, consumer));
      yield* made.splice(0);
    }
  };
}

/** Joins steps into one function, which is synchronous when they all are. */
export function pipeline(steps: Step[]): (frames: Iterable<Frame>, consumer: RowConsumer) => Awaitable<void> {
  const flows: ReturnType<typeof copying>[] = [];
  const pure: Step[] = [];
  for (const step of steps) {
    if ('pure' in step) pure.push(step);
    else flows.push(copying(pure.splice(0)), step.waiting);
  }
  const last = fuse(pure, (frame, consumer) => consumer.take(frame));
  if (flows.length === 0) {
    return (frames, consumer) => {
      for (const frame of frames) if (!last(frame, consumer)) return;
    };
  }
  return async (frames, consumer) => {
    for await (const frame of flows.reduce<Frames>((earlier, flow) => flow(earlier, consumer), frames)) {
      if (!sharedOf(frame).outside.guard(() => last(frame, consumer))) return;
      await consumer.onProgress?.();
    }
  };
}
