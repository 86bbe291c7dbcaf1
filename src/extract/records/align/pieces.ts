import { collapseSpaces, type Node, Trait, urlOf, walk } from '../../../tree/index.ts';
import type { Place } from './places.ts';

/** One value in a record. */
export interface Piece {
  sort: 'text' | 'link' | 'image';
  value: string;
  place: Place;
  /** The element that holds it. */
  element: Node;
  /** What the page calls it. */
  label: string | null;
}

/** Bars, brackets and bullets stand between fields. Stars, ticks and currency signs are values. */
const SAYS_SOMETHING = /[\p{L}\p{N}\p{So}\p{Sc}]/u;
const LOOSE_SEPARATOR = /^[|·•,，;\-–—/] | [|·•\-–—/]$/g;

/** The texts, links and images of a record, in order. */
export function piecesOf(record: Node, places: Map<Node, Place>): Piece[] {
  const pieces: Piece[] = [];
  const holders = [record];
  let text = record.isText ? record.data : '';

  function add(sort: Piece['sort'], value: string | null, element: Node): void {
    if (value) pieces.push({ sort, value, element, place: places.get(element)!, label: null });
  }
  function endText(): void {
    const value = collapseSpaces(text).replace(LOOSE_SEPARATOR, '');
    if (SAYS_SOMETHING.test(value)) add('text', value, holders.at(-1)!);
    text = '';
  }
  function addAddress(element: Node): void {
    if (element.tag === 'img') add('image', urlOf(element), element);
    else if (element.tag === 'a' && element.attr('href') !== '#') add('link', urlOf(element), element);
  }
  function enter(node: Node): boolean {
    if (node.traits & Trait.Text) text += node.data;
    const place = places.get(node);
    if (place !== undefined && !place.flows) {
      endText();
      holders.push(node);
    }
    return place !== undefined;
  }
  function leave(element: Node): void {
    if (holders.at(-1) !== element) return;
    endText();
    addAddress(holders.pop()!);
  }

  walk(record, enter, leave);
  leave(record);
  return pieces;
}
