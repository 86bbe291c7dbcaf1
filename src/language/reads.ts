import { type Meaning, Pace, type Variable } from './scope.ts';
import type { Expression } from './syntax/ast.ts';

/** The others cost no more to work out than to look up. */
const WORTH_REMEMBERING = new Set<Expression['kind']>(['call', 'select', 'field', 'attribute', 'binary', 'if']);

/** How often the quickest of them changes. */
export const paceOf = (variables: Iterable<Variable>): number =>
  [...variables].reduce<number>((quickest, { pace }) => Math.max(quickest, pace), Pace.Run);

/** Follows the checker through a query, to find which variables each part reads, and so which parts seldom change. */
export class ReadTracker {
  /** How often the place being checked is evaluated. */
  pace: number = Pace.Page;
  /** Every variable read so far, in order. */
  private readonly read: Variable[] = [];
  private readonly steady: { expression: Expression; own: number; around: number }[] = [];

  constructor(private readonly meaning: Meaning) {}

  note(variable: Variable): void {
    this.read.push(variable);
  }

  /** Runs `check`, which may enter loops by raising the pace. */
  scoped<T>(check: () => T): T {
    const { pace } = this;
    const result = check();
    this.pace = pace;
    return result;
  }

  /** Runs `check`, and records which outer variables it read. */
  noting<T>(expression: Expression, check: () => T): T {
    const [result, outer] = this.watch(check);
    this.meaning.reads.set(expression, new Set(outer));
    return result;
  }

  /** Runs `check`, and marks the expression as steady if it changes less often than it is evaluated. */
  judging<T>(expression: Expression, check: () => T): T {
    if (!WORTH_REMEMBERING.has(expression.kind)) return check();
    const { length } = this.steady;
    const [result, outer] = this.watch(check);
    const [own, around] = [paceOf(outer), this.pace];
    if (own >= around) return result;
    for (const part of this.steady.splice(length)) {
      // A part that changes only with the whole is evaluated only with it.
      if (part.own === own && part.around === around) this.meaning.steady.delete(part.expression);
    }
    this.steady.push({ expression, own, around });
    this.meaning.steady.set(expression, new Set(outer));
    return result;
  }

  private watch<T>(check: () => T): [T, Variable[]] {
    const { length } = this.read;
    const firstOwnSlot = this.meaning.slotCount;
    const result = check();
    return [result, this.read.slice(length).filter(({ slot }) => slot < firstOwnSlot)];
  }
}
