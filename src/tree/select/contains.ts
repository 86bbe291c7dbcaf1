import type { Node } from '../node.ts';
import { isHidden, textOf } from '../text.ts';
import { collapseSpaces } from '../text-writer.ts';
import { walk } from '../walk.ts';
import type { Test } from './search.ts';

/** A shorter text is read again more quickly than its elements are marked. */
const LONG_TEXT = 2000;

const isShown = (node: Node): boolean => node.isElement && !isHidden(node);

/** `:contains`. A long text settles the elements inside it too, so that nested ones do not each read it again. */
export function containsTest(argument: string): Test {
  const wanted = collapseSpaces(argument);
  const holds = (text: string): boolean => collapseSpaces(text).includes(wanted);
  const known = new WeakMap<Node, boolean>();

  const ruleOut = (node: Node): boolean => {
    if (!isShown(node)) return false;
    known.set(node, false);
    return true;
  };
  const findHolders = (node: Node): boolean => {
    if (node.isText && holds(node.data)) known.set(node.parent!, true);
    return isShown(node);
  };
  const passUp = (element: Node): void => {
    if (known.get(element)) known.set(element.parent!, true);
  };

  return (element) => {
    const answer = known.get(element);
    if (answer !== undefined) return answer;
    const text = textOf(element);
    const isHolder = holds(text);
    if (text.length > LONG_TEXT) {
      known.set(element, isHolder);
      if (isHolder) walk(element, findHolders, passUp);
      else walk(element, ruleOut);
    }
    return isHolder;
  };
}
