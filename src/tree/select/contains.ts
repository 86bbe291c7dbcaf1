import { NodeMemo } from '../memo.ts';
import type { Node } from '../node.ts';
import { collapseSpaces, singleSpaced } from '../spaces.ts';
import { isHidden, textOf } from '../text.ts';
import { Trait } from '../traits.ts';
import { walk } from '../walk.ts';
import type { Test } from './search.ts';

/** A shorter text is read again more quickly than the page around it is laid out. */
const LONG_TEXT = 2000;

/** Where an element's text lies in that of the whole. */
interface Extent {
  element: Node;
  start: number;
  end: number;
}

/** The text of `root` on one line, and the extents of `root` and of each element that it shows, in document order. */
function layOut(root: Node): { text: string; extents: Extent[] } {
  const extents: Extent[] = [{ element: root, start: 0, end: Number.MAX_SAFE_INTEGER }];
  const open: Extent[] = [];
  let text = '';
  let afterSpace = true;
  const write = (spaced: string): void => {
    const piece = afterSpace ? spaced.trimStart() : spaced;
    if (piece !== '') afterSpace = piece.endsWith(' ');
    text += piece;
  };
  walk(
    root,
    (node) => {
      if (node.isText) write(singleSpaced(node.data));
      if (!node.isElement || isHidden(node)) return false;
      if (node.traits & Trait.Apart) write(' ');
      open.push({ element: node, start: text.length, end: 0 });
      extents.push(open.at(-1)!);
      return true;
    },
    (element) => {
      open.pop()!.end = text.length;
      if (element.traits & Trait.Apart) write(' ');
    },
  );
  return { text, extents };
}

/** `:contains`. A long text settles the elements in and around it too, so that nested ones do not each read it again. */
export function containsTest(argument: string): Test {
  const wanted = collapseSpaces(argument);
  const known = new NodeMemo<boolean>();

  function settleAround(inner: Node): void {
    let root = inner;
    while (root.parent !== null && !isHidden(root)) root = root.parent;
    const { text, extents } = layOut(root);
    let found = text.indexOf(wanted);
    for (const { element, start, end } of extents) {
      if (found >= 0 && found < start) found = text.indexOf(wanted, start);
      known.set(element, found >= 0 && found + wanted.length <= end);
    }
  }

  return (element) => {
    if (!known.has(element)) {
      const text = textOf(element);
      if (text.length <= LONG_TEXT) return collapseSpaces(text).includes(wanted);
      settleAround(element);
    }
    return known.get(element)!;
  };
}
