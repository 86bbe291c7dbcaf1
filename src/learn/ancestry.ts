import type { Node } from '../tree/index.ts';

/** The node and its ancestors, nearest first, stopping short of `top`. */
export function lineOf(node: Node, top: Node | null = null, most = Infinity): Node[] {
  const line: Node[] = [];
  for (let at: Node | null = node; at !== null && at !== top && line.length < most; at = at.parent) line.push(at);
  return line;
}
