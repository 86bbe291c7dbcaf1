import { isBlank, isHidden, nextElement, type Node, type Selector, textOf } from '../../tree/index.ts';

/** These show something, though no text. */
const PLAYERS = new Set(['audio', 'canvas', 'iframe', 'video']);

/** A script or hidden element would give its own text once it stood in a list. */
const isContent = (node: Node): boolean =>
  node.isElement ? !isHidden(node) || PLAYERS.has(node.tag) : node.isText && !isBlank(node);

/** The siblings after `start`, text included, up to the first that matches `stop`. */
export function until(start: Node, stop: Selector): Node[] {
  const siblings: Node[] = [];
  for (let node = start.next; node !== null && !stop.matches(node); node = node.next) {
    if (isContent(node)) siblings.push(node);
  }
  return siblings;
}

/** Drops each node that lies in the run of the one before it, since its own run is part of that. */
export function runStarts(nodes: Node[], stop: Selector): Node[] {
  let run = new Set<Node>();
  return nodes.filter((node) => !run.has(node) && (run = new Set(until(node, stop))));
}

export type Section = { heading: Node; body: Node[] };

/** Each heading below `root`, with what follows it up to the next heading or the end of its container. */
export function sections(root: Node, headingSelector: Selector): Section[] {
  const headings = headingSelector.all(root);
  const isHeading = new Set(headings);
  /** For each element around a heading, how many of its children are or hold one. */
  const holders = new Map<Node, number>();
  for (const heading of headings) {
    for (let at = heading.parent!; at !== root; at = at.parent!) {
      if (holders.set(at, (holders.get(at) ?? 0) + 1).get(at)! > 1) break;
    }
  }

  function bodyAfter(start: Node): Node[] {
    const body: Node[] = [];
    let node = start.next;
    while (node !== null && !isHeading.has(node)) {
      if (!holders.has(node) && isContent(node)) body.push(node);
      node = holders.has(node) ? node.first : node.next;
    }
    return body;
  }

  function bodyOf(heading: Node): Node[] {
    let body = bodyAfter(heading);
    for (
      let wrapper = heading.parent!;
      holders.get(wrapper) === 1 && isTrim(body, wrapper);
      wrapper = wrapper.parent!
    ) {
      const outside = bodyAfter(wrapper);
      // The next card of a grid is not this one's body.
      if (body.length > 0 && holders.has(nextElement(wrapper)!)) break;
      if (outside.length > 0) body = outside;
    }
    return body;
  }

  return headings.map((heading) => ({ heading, body: bodyOf(heading) }));
}

const LONGEST_TRIM = 40;

/** Whether all that follows a heading in its wrapper belongs to the heading: an edit link, an anchor, a subtitle. */
function isTrim(nodes: Node[], wrapper: Node): boolean {
  if (wrapper.tag === 'header' || wrapper.tag === 'hgroup') return true;
  if (/^(?:li|td|section|article)$/.test(wrapper.tag) && nodes.length > 0) return false;
  return nodes.every((node) => /^(?:a|span|small|button|svg|i)$/.test(node.tag) && textOf(node).length <= LONGEST_TRIM);
}
