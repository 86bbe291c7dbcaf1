import type { Node } from '../tree/index.ts';

/** The node and its ancestors, nearest first, stopping short of `top`. */
export function lineOf(node: Node, top: Node | null = null, most = Infinity): Node[] {
  const line: Node[] = [];
  for (let at: Node | null = node; at !== null && at !== top && line.length < most; at = at.parent) line.push(at);
  return line;
}

/** Climbs from both nodes in turn, so that the cost is their distance and not their depth. */
export function commonAncestor(a: Node, b: Node): Node {
  if (a === b) return a;
  const passed = new Set<Node>();
  for (let pair: (Node | null)[] = [a, b]; ; pair = pair.map((node) => node && node.parent)) {
    for (const node of pair) {
      if (node !== null && passed.has(node)) return node;
      if (node !== null) passed.add(node);
    }
  }
}
