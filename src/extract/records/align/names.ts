import type { Node } from '../../../tree/index.ts';
import { isHeading } from '../headings.ts';
import type { Field } from './fields.ts';
import type { Piece } from './pieces.ts';
import { shapeOf } from './shapes.ts';

/** Words in class names that say what a field is, among the many that say how it looks. */
const FIELD_WORD =
  /^(?:title|name|price|date|time|author|user(?:name)?|rating|score|votes?|reviews?|comments?|views|replies|summary|description|desc|excerpt|snippet|category|tags?|brand|location|address|company|salary|status|stock|badge|discount|duration|size|colou?rs?|rank|year|genre|source)$/;
const PLAIN_CLASS = /^[a-z]{3,}(?:(?:-|_+)[a-z]{2,})*$/;
const LOOK_WORD =
  /^(?:text|font|col|row|flex|grid|block|inline|left|right|center|bold|small|large|inner|outer|wrap(?:per)?|container|content|item|link|btn|clearfix|only|relative|truncate|hidden)$/;

const wordsOf = (names: string): string[] =>
  names
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);

function declaredName(element: Node): string | undefined {
  if (isHeading(element)) return 'title';
  const name =
    element.attr('itemprop') ?? wordsOf(element.attr('class') ?? '').findLast((word) => FIELD_WORD.test(word));
  if (name === 'url') return undefined;
  return name || (element.tag === 'time' ? 'date' : undefined);
}

/** An element's only class, if it reads as a name: `card__players` gives `players`. */
function ownClassName(element: Node): string | undefined {
  const name = element.attr('class')?.trim() ?? '';
  if (!PLAIN_CLASS.test(name)) return undefined;
  const words = wordsOf(name.split('__').at(-1)!);
  return words.some((word) => LOOK_WORD.test(word)) ? undefined : words.join('_');
}

/** A name for a field of text: from the markup if it gives one, or else from how the values look. */
function nameOf(pieces: Piece[]): string {
  const [{ place, value }] = pieces;
  const [own, ...above] = place.lineage;
  const shape = pieces.every((piece) => shapeOf(piece.value) === shapeOf(value)) ? shapeOf(value) : 'text';
  // Headings also hold prices and buttons, and a price or date has words such as "from" around it.
  const mayBeTitle = shape !== 'price' && (pieces.length < 3 || pieces.some((piece) => piece.value !== value));
  const suits = (name?: string): boolean => name !== undefined && (name !== 'title' || mayBeTitle);
  const inherits = (name?: string): boolean =>
    suits(name) && (/\d/.test(value) || (name !== 'price' && name !== 'date'));
  const names = [
    own && declaredName(own),
    shape === 'price' || shape === 'date' ? shape : undefined,
    own && ownClassName(own),
    above.map(declaredName).find(inherits),
  ];
  return names.find(suits) ?? shape;
}

/** How much a field tells its records apart. */
const varietyOf = (pieces: Piece[]): number => [...new Set(pieces.map(({ value }) => value))].join('').length;

/** Where the markup names no title, it is the linked text that says most. */
function titleAmong(fields: Piece[][], names: string[]): number {
  const isLinked = ({ place, label }: Piece): boolean => label === null && place.lineage.some(({ tag }) => tag === 'a');
  const declared = names.findIndex((name) => name === 'title' || name === 'name');
  const varieties = fields.map((pieces, at) => (names[at] === 'text' && isLinked(pieces[0]) ? varietyOf(pieces) : 0));
  const most = varieties.reduce((a, b) => Math.max(a, b), 0);
  return declared >= 0 || most === 0 ? -1 : varieties.indexOf(most);
}

/** A name for each field. The title's link is `url`, and another text's link is named after that text. */
export function namesOf(fields: Field[]): string[] {
  const pieces = fields.map((field) => [...field.values()].flat());
  const names = pieces.map((each) => (each[0].sort === 'text' ? nameOf(each) : each[0].sort));
  const title = titleAmong(pieces, names);
  if (title >= 0) names[title] = 'title';

  const owners = new Map<Node, string>();
  for (const [at, [{ sort, place, label }]] of pieces.entries()) {
    if (sort !== 'text') continue;
    const isTitle = names[at] === 'title' || names[at] === 'name';
    for (const element of isTitle ? place.lineage : place.lineage.slice(0, 1)) {
      if (isTitle || names[at] !== 'text' || label) owners.set(element, isTitle ? 'url' : `${label ?? names[at]}_url`);
    }
  }
  const named = names.map((name, at) => (name === 'link' ? (owners.get(pieces[at][0].place.element) ?? name) : name));
  return named.includes('url') || !named.includes('link') ? named : named.with(named.indexOf('link'), 'url');
}
