import { NodeMemo, perNode } from '../memo.ts';
import type { Node } from '../node.ts';
import { Trait } from '../traits.ts';
import { following, walk } from '../walk.ts';

/** A test of one element. `scope` is the node that the search started from. */
export type Test = (element: Node, scope: Node) => boolean;
export type Step = (node: Node) => Node | null;

/**
 * Searches up to this long are simply repeated. Longer ones are remembered, which keeps very deep and very wide
 * pages linear; trees never change, so an answer stays true.
 */
const SHORT_SEARCH = 32;

export type Memory<T> = (scope: Node) => NodeMemo<T>;

export function createMemory<T>(dependsOnScope: boolean): Memory<T> {
  if (dependsOnScope) return perNode(() => new NodeMemo<T>());
  const memo = new NodeMemo<T>();
  return () => memo;
}

/** The first node that passes `test` after one or more steps. With `withinScope`, the scope is the last one tried. */
export function firstAlong(
  step: Step,
  test: Test,
  memory: Memory<Node | null>,
  withinScope = false,
): (element: Node, scope: Node) => Node | null {
  const next = (node: Node, scope: Node): Node | null => (withinScope && node === scope ? null : step(node));
  return (element, scope) => {
    let node = next(element, scope);
    for (let steps = 0; steps < SHORT_SEARCH; steps++, node = next(node, scope)) {
      if (node === null || test(node, scope)) return node;
    }
    const known = memory(scope);
    const passed: Node[] = [];
    for (; node !== null && !known.has(node) && !test(node, scope); node = next(node, scope)) passed.push(node);
    const found = node !== null && known.has(node) ? known.get(node)! : node;
    for (const each of passed) known.set(each, found);
    return found;
  };
}

export function anyAlong(step: Step, test: Test, memory: Memory<Node | null>, withinScope = false): Test {
  const first = firstAlong(step, test, memory, withinScope);
  return (element, scope) => first(element, scope) !== null;
}

/** How many nodes pass `test`, counting from `element` itself along `step`. */
export function countAlong(step: Step, test: Test, memory: Memory<number>): (element: Node, scope: Node) => number {
  return (element, scope) => {
    let count = 0;
    let node: Node | null = element;
    for (let steps = 0; steps < SHORT_SEARCH; steps++, node = step(node)) {
      if (node === null) return count;
      if (test(node, scope)) count++;
    }
    const known = memory(scope);
    const passed: Node[] = [];
    for (; node !== null && !known.has(node); node = step(node)) passed.push(node);
    let beyond = node === null ? 0 : known.get(node)!;
    for (const each of passed.toReversed()) known.set(each, test(each, scope) ? ++beyond : beyond);
    return count + beyond;
  };
}

/** The first element below that passes `test`. */
export function firstBelow(test: Test, memory: Memory<Node | null>): (element: Node, scope: Node) => Node | null {
  return (element, scope) => {
    let node = element.traits & Trait.Inert ? null : element.first;
    for (let steps = 0; steps < SHORT_SEARCH; steps++, node = following(node, element)) {
      if (node === null || (node.isElement && test(node, scope))) return node;
    }
    const known = memory(scope);
    // Only finished answers are remembered, since a query can be stopped at any point.
    const remember = (parent: Node): void => {
      let found: Node | null = null;
      for (let child = parent.first; child !== null && found === null; child = child.next) {
        if (child.isElement) found = test(child, scope) ? child : (known.get(child) ?? null);
      }
      known.set(parent, found);
    };
    if (!known.has(element)) {
      walk(element, (child) => child.first !== null && !(child.traits & Trait.Inert) && !known.has(child), remember);
      remember(element);
    }
    return known.get(element)!;
  };
}

export function anyBelow(test: Test, memory: Memory<Node | null>): Test {
  const first = firstBelow(test, memory);
  return (element, scope) => first(element, scope) !== null;
}

export function anyChild(test: Test): Test {
  return (element, scope) => {
    for (let child = element.traits & Trait.Inert ? null : element.first; child !== null; child = child.next) {
      if (child.isElement && test(child, scope)) return true;
    }
    return false;
  };
}

export function oneStep(step: Step, test: Test): Test {
  return (element, scope) => {
    const node = step(element);
    return node !== null && test(node, scope);
  };
}
