import { type Meaning, Pace } from '../scope.ts';
import type { Expression } from '../syntax/ast.ts';
import type { Value } from '../values/value.ts';
import { compileForm } from './expression.ts';
import type { Compiler, Evaluate, Settle } from './frame.ts';
import { remembering } from './memo.ts';
import type { Trace } from './trace.ts';
import { compileWaiting } from './waiting.ts';

interface Waiting {
  /** Where its value is left. */
  slot: number;
  start: Evaluate<Promise<Value>>;
}

/** Turns checked expressions into closures. Each is compiled once, however often it is asked for. */
export class ClosureCompiler implements Compiler {
  private readonly closures = new Map<Expression, Evaluate>();
  private readonly waiting = new Map<Expression, Waiting>();

  constructor(
    readonly meaning: Meaning,
    readonly trace: Trace | null,
  ) {}

  compile(expression: Expression): Evaluate {
    const evaluate = this.closureFor(expression);
    return this.trace?.watchStep(expression, evaluate) ?? evaluate;
  }

  private closureFor(expression: Expression): Evaluate {
    if (this.meaning.waiting.has(expression)) {
      const { slot } = this.waitingFor(expression);
      return (frame) => frame[slot];
    }
    if (!this.closures.has(expression)) {
      const evaluate = compileForm(this, expression);
      const reads = this.meaning.steady.get(expression);
      this.closures.set(expression, reads ? remembering(reads, evaluate) : evaluate);
    }
    return this.closures.get(expression)!;
  }

  settler(expressions: (Expression | null)[]): Settle | null {
    const parts = expressions.flatMap((each) => (each && this.meaning.waiting.has(each) ? this.waitingFor(each) : []));
    if (parts.length === 0) return null;
    return async (frame) => {
      // Each works on a copy of the frame, since they run at the same time.
      const values = await Promise.all(parts.map(({ start }) => start(frame.slice())));
      parts.forEach(({ slot }, at) => (frame[slot] = values[at]));
    };
  }

  private waitingFor(expression: Expression): Waiting {
    if (!this.waiting.has(expression)) {
      const start = compileWaiting(this, expression);
      const reads = this.meaning.reads.get(expression) ?? this.meaning.steady.get(expression);
      const { slot } = this.meaning.createVariable(false, Pace.Page);
      this.waiting.set(expression, { slot, start: reads ? remembering(reads, start) : start });
    }
    return this.waiting.get(expression)!;
  }
}
