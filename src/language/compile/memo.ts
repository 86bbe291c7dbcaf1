import type { Variable } from '../scope.ts';
import type { Value } from '../values/value.ts';
import { type Evaluate, sharedOf } from './frame.ts';

interface Remembered<T> {
  inputs: Value[];
  result: T;
}

/** Evaluates again only when one of `variables` has changed. What it remembers lives and dies with the frame. */
export function remembering<T>(variables: Iterable<Variable>, evaluate: Evaluate<T>): Evaluate<T> {
  const slots = [...variables].map(({ slot }) => slot);
  return (frame) => {
    const { memories } = sharedOf(frame);
    const last = memories.get(slots) as Remembered<T> | undefined;
    if (last !== undefined && slots.every((slot, at) => frame[slot] === last.inputs[at])) return last.result;
    const result = evaluate(frame);
    memories.set(slots, { inputs: slots.map((slot) => frame[slot]), result });
    return result;
  };
}
