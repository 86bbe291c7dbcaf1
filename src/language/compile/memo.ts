import type { Variable } from '../scope.ts';
import type { Value } from '../values/value.ts';
import type { Compiler, Evaluate } from './frame.ts';

interface Remembered<T> {
  inputs: Value[];
  result: T;
}

/** Evaluates again only when one of `variables` has changed. What it remembers lives and dies with the frame. */
export function remembering<T>(
  { meaning }: Compiler,
  variables: Iterable<Variable>,
  evaluate: Evaluate<T>,
): Evaluate<T> {
  const { slot } = meaning.createVariable(false, false);
  const inputs = [...variables].map((variable) => variable.slot);
  return (frame) => {
    const memory = frame as unknown as (Remembered<T> | null)[];
    const last = memory[slot];
    if (last !== null && inputs.every((input, at) => frame[input] === last.inputs[at])) return last.result;
    const result = evaluate(frame);
    memory[slot] = { inputs: inputs.map((input) => frame[input]), result };
    return result;
  };
}
