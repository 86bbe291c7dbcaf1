import { kindOf } from '../learn/rules/paths.ts';
import { childElements, isBlank, type Node, selector, Trait } from '../tree/index.ts';
import { glimpseOf, labelOf } from './glimpse.ts';
import { droppedWith, noiseOn } from './verdicts.ts';

export interface OutlineLine {
  node: Node;
  level: number;
  /** The element, after the wrappers that hold nothing else: `div#app > main`. */
  label: string;
  /** How many siblings like it the line stands for. */
  repeats: number;
  /** The start of its text, where its children have no lines of their own. */
  glimpse: string;
  isNoise: boolean;
}

export const DEFAULT_DEPTH = 4;
const LEAST_FOLDED = 3;
const LONGEST_CHAIN = 12;
const SHOWN_OF_CHAIN = 3;

const isShown = (element: Node): boolean =>
  !(element.traits & Trait.LineBreak) && !/^(?:head|link|meta|noscript|script|style|template)$/.test(element.tag);

const shownChildren = (node: Node): Node[] => (node.traits & Trait.Svg ? [] : childElements(node).filter(isShown));

function hasOwnText(element: Node): boolean {
  for (let child = element.first; child !== null; child = child.next) if (child.isText && !isBlank(child)) return true;
  return false;
}

/** Siblings of one shape are repeats. With no class to go by, the first children have to agree as well. */
function shapesOf(siblings: Node[]): string[] {
  const kinds = new Map<string, string>();
  return siblings.map((element) => {
    const written = `${element.tag} ${element.attr('class')}`;
    const kind = kinds.get(written) ?? kinds.set(written, kindOf(element)).get(written)!;
    const id = element.attr('id') ?? '';
    const isLayout = kind === 'div' || kind === 'section' || kind === 'table';
    const inside = isLayout
      ? childElements(element)
          .slice(0, 2)
          .map(({ tag }) => tag)
      : [];
    return `${kind} ${/\d/.test(id) ? '' : id} ${inside}`;
  });
}

/** Each child, or the first of many like it with their number. */
function folded(children: Node[]): [Node, number][] {
  const shapes = children.length < LEAST_FOLDED ? [] : shapesOf(children);
  const counts = new Map<string, number>();
  for (const shape of shapes) counts.set(shape, (counts.get(shape) ?? 0) + 1);
  return children.flatMap((child, at): [Node, number][] => {
    const count = counts.get(shapes[at]) ?? 1;
    if (count >= LEAST_FOLDED) counts.set(shapes[at], 0);
    return count === 0 ? [] : [[child, count >= LEAST_FOLDED ? count : 1]];
  });
}

/** An element, then each wrapper's only child. */
function chainFrom(element: Node): Node[] {
  const chain = [element];
  for (
    let inner = shownChildren(element);
    inner.length === 1 && chain.length < LONGEST_CHAIN;
    inner = shownChildren(inner[0])
  ) {
    if (hasOwnText(chain.at(-1)!)) break;
    chain.push(inner[0]);
  }
  return chain;
}

function chainLabel(chain: Node[]): string {
  const labels = chain.length > SHOWN_OF_CHAIN ? [labelOf(chain[0]), '…', labelOf(chain.at(-1)!)] : chain.map(labelOf);
  return labels.join(' > ');
}

/** A sketch of what is below `root`, `depth` levels deep, with repeated siblings folded into one line. */
export function* outlineOf(root: Node, depth = DEFAULT_DEPTH): Generator<OutlineLine> {
  const start = root.traits & Trait.Document ? (selector('body').one(root) ?? root) : root;
  const dropped = noiseOn(start);
  const pending = [{ node: start, level: 0, repeats: 1, isNoise: droppedWith(start) !== null }];
  while (pending.length > 0) {
    const { node, level, repeats, isNoise: isInNoise } = pending.pop()!;
    const chain = chainFrom(node);
    const inner = chain.at(-1)!;
    const isNoise = isInNoise || chain.some((each) => dropped.has(each.origin ?? each));
    const children = level < depth ? folded(shownChildren(inner)) : [];
    const glimpse = children.length === 0 || hasOwnText(inner) ? glimpseOf(inner) : '';
    yield { node, level, label: chainLabel(chain), repeats, glimpse, isNoise };
    for (const [child, count] of children.toReversed())
      pending.push({ node: child, level: level + 1, repeats: count, isNoise });
  }
}
