import { Pace, type Variable } from '../scope.ts';
import type { Value } from '../values/value.ts';
import { type Evaluate, sharedOf } from './frame.ts';

interface Remembered<T> {
  inputs: Value[];
  result: T;
}

/** Evaluates again only when one of `variables` has changed. What depends on a page is forgotten with that page. */
export function remembering<T>(variables: ReadonlySet<Variable>, evaluate: Evaluate<T>): Evaluate<T> {
  const slots = [...variables].filter(({ pace }) => pace !== Pace.Run).map(({ slot }) => slot);
  return (frame) => {
    const shared = sharedOf(frame);
    const { memories } = slots.length === 0 ? shared.outside : shared;
    const last = memories.get(slots) as Remembered<T> | undefined;
    if (last !== undefined && slots.every((slot, at) => frame[slot] === last.inputs[at])) return last.result;
    const result = evaluate(frame);
    memories.set(slots, { inputs: slots.map((slot) => frame[slot]), result });
    return result;
  };
}
