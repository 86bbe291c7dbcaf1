import { placed } from '../query-error.ts';
import type { Expression } from '../syntax/ast.ts';
import { isTrue, type Value } from '../values/value.ts';
import { compileForm } from './expression.ts';
import { applying, type Compiler, type Evaluate, type Settle, sharedOf } from './frame.ts';
import { compileSelect } from './select.ts';

/** The parts that are always evaluated. */
function operandsOf(expression: Expression): (Expression | null)[] {
  switch (expression.kind) {
    case 'list':
      return expression.items;
    case 'record':
      return expression.members.map(({ value }) => value);
    case 'hang':
      return [...expression.fields.map(({ value }) => value), expression.body];
    case 'field':
    case 'attribute':
      return [expression.target];
    case 'index':
      return [expression.target, expression.index];
    case 'call':
      return expression.args;
    case 'unary':
      return [expression.operand];
    case 'binary':
      return branchesOf(expression) === null ? [expression.left, expression.right] : [expression.left];
    case 'if':
      return [expression.condition];
    default:
      return [];
  }
}

interface Branches {
  test: (first: Value) => boolean;
  whenTrue: Expression | null;
  whenFalse: Expression | null;
}

/** The parts that are evaluated only for some values of the first, so that nothing is fetched in vain. */
function branchesOf(expression: Expression): Branches | null {
  if (expression.kind === 'if') return { test: isTrue, whenTrue: expression.whenTrue, whenFalse: expression.whenFalse };
  if (expression.kind !== 'binary') return null;
  const { operator, right } = expression;
  if (operator === '??') return { test: (first) => first === null, whenTrue: right, whenFalse: null };
  if (operator === 'and') return { test: isTrue, whenTrue: right, whenFalse: null };
  return operator === 'or' ? { test: isTrue, whenTrue: null, whenFalse: right } : null;
}

function branchSettler(compiler: Compiler, expression: Expression): Settle | null {
  const branches = branchesOf(expression);
  if (branches === null) return null;
  const first = operandsOf(expression)[0]!;
  const holds = applying(compiler.compile(first), first.span, branches.test);
  const [whenTrue, whenFalse] = [compiler.settler([branches.whenTrue]), compiler.settler([branches.whenFalse])];
  return async (frame) => (holds(frame) ? whenTrue : whenFalse)?.(frame);
}

/** A function that waits, applied to a list, gives a list of promises. */
const awaitItems = async (value: Value): Promise<Value> =>
  Array.isArray(value) ? Promise.all(value.map(awaitItems)) : value;

/** Settles an expression's parts, then runs the same closure as a pure query would. */
export function compileWaiting(compiler: Compiler, expression: Expression): Evaluate<Promise<Value>> {
  if (expression.kind === 'select') {
    const plan = compileSelect(compiler, expression);
    return async (frame) => plan.evaluate(frame, (value) => value);
  }
  const settleOperands = compiler.settler(operandsOf(expression));
  const settleBranch = branchSettler(compiler, expression);
  const evaluate = compileForm(compiler, expression);
  const callee = compiler.meaning.callees.get(expression);
  const givesPromises = callee !== undefined && 'waits' in callee;
  return async (frame) => {
    await settleOperands?.(frame);
    await settleBranch?.(frame);
    try {
      const value = sharedOf(frame).outside.guard(() => evaluate(frame));
      return await (givesPromises ? awaitItems(value) : value);
    } catch (error) {
      throw placed(error, expression.span);
    }
  };
}
