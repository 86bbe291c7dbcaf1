import { childNodes, isBlank, type Node, type Selector } from '../../tree/index.ts';

const isContent = (node: Node): boolean => node.isElement || (node.isText && !isBlank(node));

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
  const holdsHeading = new Set<Node>();
  for (const heading of headings) {
    for (let at = heading.parent!; at !== root && !holdsHeading.has(at); at = at.parent!) holdsHeading.add(at);
  }

  function bodyAfter(start: Node): Node[] {
    const body: Node[] = [];
    let node = start.next;
    while (node !== null && !isHeading.has(node)) {
      if (!holdsHeading.has(node) && isContent(node)) body.push(node);
      node = holdsHeading.has(node) ? node.first : node.next;
    }
    return body;
  }

  return headings.map((heading) => {
    // A heading alone in a wrapper heads what follows the wrapper.
    let start = heading;
    while (start.parent !== root && isAlone(start)) start = start.parent!;
    return { heading, body: bodyAfter(start) };
  });
}

function isAlone(node: Node): boolean {
  const neighbour = (sibling: Node | null): boolean => sibling !== null && isContent(sibling);
  if ([node.prev, node.next, node.prev?.prev ?? null, node.next?.next ?? null].some(neighbour)) return false;
  return childNodes(node.parent!).filter(isContent).length === 1;
}
