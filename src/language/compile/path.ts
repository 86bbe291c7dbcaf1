import { childElements, type Node } from '../../tree/index.ts';
import { toSelector } from '../arguments.ts';
import { Fault } from '../query-error.ts';
import type { Path } from '../syntax/ast.ts';
import { at, compileCondition, type Compiler, type Frame } from './frame.ts';

/** A state of the path's automaton. It moves from a node to others, then goes on in each state of `next`. */
interface State {
  move: ((node: Node, frame: Frame) => Node[]) | null;
  next: State[];
}

const fork = (...next: State[]): State => ({ move: null, next });

function stateFor(compiler: Compiler, path: Path, then: State): State {
  switch (path.kind) {
    case 'child':
      return { move: childElements, next: [then] };
    case 'link':
      throw new Fault(
        'unsupported',
        'This version cannot follow links. Save the pages and pass them as inputs.',
        path.span,
      );
    case 'descendant': {
      const selector = at(path.span, () => toSelector(path.css));
      return { move: (node) => selector.all(node), next: [then] };
    }
    case 'test': {
      const holds = compileCondition(compiler, path.condition);
      const it = compiler.meaning.slotOf(path);
      const move = (node: Node, frame: Frame): Node[] => {
        frame[it] = node;
        return holds(frame) ? [node] : [];
      };
      return { move, next: [then] };
    }
    case 'sequence':
      return path.parts.reduceRight((rest, part) => stateFor(compiler, part, rest), then);
    case 'choice':
      return fork(...path.parts.map((part) => stateFor(compiler, part, then)));
    case 'repeat': {
      if (path.quantifier === '?') return fork(then, stateFor(compiler, path.part, then));
      // Leaving comes before repeating, which gives a node before those below it.
      const loop = fork(then);
      const once = stateFor(compiler, path.part, loop);
      loop.next.push(once);
      return path.quantifier === '*' ? loop : once;
    }
  }
}

/** The nodes that a `via` path reaches, each once, depth first. No node is in a state twice, so cycles end. */
export function compilePath(compiler: Compiler, path: Path): (starts: Node[], frame: Frame) => Node[] {
  const goal = fork();
  const start = stateFor(compiler, path, goal);
  return (starts, frame) => {
    const visited = new Map<State, Set<Node>>();
    const pending = starts.map((node): [Node, State] => [node, start]).toReversed();
    while (pending.length > 0) {
      const [node, state] = pending.pop()!;
      const seen = visited.get(state) ?? visited.set(state, new Set()).get(state)!;
      if (seen.size === seen.add(node).size) continue;
      const reached = state.move === null ? [node] : state.move(node, frame);
      for (let i = reached.length - 1; i >= 0; i--) {
        for (let j = state.next.length - 1; j >= 0; j--) pending.push([reached[i], state.next[j]]);
      }
    }
    return [...(visited.get(goal) ?? [])];
  };
}
