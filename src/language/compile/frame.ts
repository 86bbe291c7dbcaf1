import { placed, type Span } from '../query-error.ts';
import type { Meaning } from '../scope.ts';
import type { Expression } from '../syntax/ast.ts';
import { isTrue, type Value } from '../values/value.ts';

/** The variables of one run, each in the slot that the checker gave it. */
export type Frame = Value[];

export type Evaluate<T = Value> = (frame: Frame) => T;

/** What each part of the compiler needs from the rest. */
export interface Compiler {
  readonly meaning: Meaning;
  compile(expression: Expression): Evaluate;
}

/** Applies `step` to what `operand` gives, and places its errors at `span`. */
export function applying<T>(operand: Evaluate, span: Span, step: (value: Value) => T): Evaluate<T> {
  return (frame) => {
    const value = operand(frame);
    try {
      return step(value);
    } catch (error) {
      throw placed(error, span);
    }
  };
}

/** Does at compile time what `applying` does at run time. */
export const at = <T>(span: Span, work: () => T): T => applying(() => null, span, work)([]);

export const compileCondition = (compiler: Compiler, condition: Expression): Evaluate<boolean> =>
  applying(compiler.compile(condition), condition.span, isTrue);
