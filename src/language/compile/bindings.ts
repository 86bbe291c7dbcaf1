import type { Binding, Select } from '../syntax/ast.ts';
import { asList, expectNode, flatten, type Value } from '../values/value.ts';
import { applying, compileCondition, type Compiler, type Evaluate, type Frame } from './frame.ts';
import { planJoin } from './join.ts';
import { remembering } from './memo.ts';
import { compilePath } from './path.ts';

/** Receives each row of bindings, which stands in the frame. */
export interface RowConsumer {
  /** Says whether more rows are wanted. */
  take(frame: Frame): boolean;
  /** How many items the first binding has had, which runs on across inputs when it is `pages`. */
  firstPosition: number;
}

/** Runs the rest of the `from` clause, and says whether more rows are wanted. */
export type Stage = (frame: Frame, consumer: RowConsumer) => boolean;

function compileItems(compiler: Compiler, { source, path }: Binding): Evaluate<Value[]> {
  const evaluate = compiler.compile(source);
  if (path === null) return (frame) => asList(evaluate(frame));
  const follow = compilePath(compiler, path);
  const starts = applying(evaluate, source.span, (value) =>
    flatten(asList(value)).flatMap((item) => (item === null ? [] : [expectNode('via', item)])),
  );
  return (frame) => follow(starts(frame), frame);
}

function bindingStage(compiler: Compiler, select: Select, level: number, next: Stage): Stage {
  const { meaning } = compiler;
  const binding = select.bindings[level];
  const slot = meaning.slotOf(binding.variable);
  if (!binding.iterates) {
    const value = compiler.compile(binding.source);
    return (frame, consumer) => {
      frame[slot] = value(frame);
      return next(frame, consumer);
    };
  }

  const itemsOf = remembering(compiler, meaning.reads.get(binding.source)!, compileItems(compiler, binding));
  const narrow = planJoin(compiler, select, level);
  const positionSlot = binding.position && meaning.slotOf(binding.position);
  return (frame, consumer) => {
    const items = itemsOf(frame);
    const candidates = narrow && narrow(frame, items);
    const count = (candidates ?? items).length;
    const firstPosition = level === 0 ? consumer.firstPosition : 0;
    if (level === 0) consumer.firstPosition += items.length;
    for (let i = 0; i < count; i++) {
      const position = candidates === null ? i : candidates[i];
      frame[slot] = items[position];
      if (positionSlot !== null) frame[positionSlot] = firstPosition + position;
      if (!next(frame, consumer)) return false;
    }
    return true;
  };
}

/** Compiles `from` and `where`. Each condition runs as soon as its variables are bound. */
export function compileBindings(compiler: Compiler, select: Select): Stage {
  const { variables, reads } = compiler.meaning;
  const levels = select.conditions.map((condition) =>
    select.bindings.findLastIndex(({ variable, position }) =>
      [variable, position].some((word) => word !== null && reads.get(condition)!.has(variables.get(word)!)),
    ),
  );
  const filtered = (level: number, last: Stage): Stage =>
    select.conditions
      .filter((_, at) => levels[at] === level)
      .map((condition) => compileCondition(compiler, condition))
      .reduceRight((next: Stage, holds) => (frame, consumer) => !holds(frame) || next(frame, consumer), last);

  const bound = select.bindings.reduceRight(
    (next: Stage, _, level) => bindingStage(compiler, select, level, filtered(level, next)),
    (frame, consumer) => consumer.take(frame),
  );
  return filtered(-1, bound);
}
