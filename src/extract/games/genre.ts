import type { Node } from '../../tree/index.ts';
import { factsOf, isLabel } from './facts.ts';
import { Mark } from './marks.ts';
import { outlineOf } from './outline.ts';
import { declared } from './subject.ts';
import { GENRE_WORD } from './words.ts';

const LONGEST_GENRE = 80;

const isGenre = (text: string): boolean => text.length <= LONGEST_GENRE && /\p{L}/u.test(text) && !isLabel(text);

/** The genre that a page states for its game, in the page's own words. */
export function genre(root: Node): string | null {
  // A bare "Category" also heads menus, so its value must read as a genre unless it shares the label's line.
  const labelled = factsOf(root)
    .filter(({ topic }) => topic === 'genre')
    .filter(
      ({ label, value, line }) =>
        /genre|类型|類型|游戏/i.test(label) || line.text.includes(value) || GENRE_WORD.test(value),
    )
    .map(({ value }) => value.replace(/\s*[|｜;；,，]$/, ''));
  const marked = outlineOf(root).lines.filter(({ box }) => box.marks & Mark.Genre && !(box.zone & Mark.Noise));
  const stated = [declared(root, 'genre').join(', '), ...labelled, ...marked.slice(0, 2).map(({ text }) => text)];
  return stated.find((text) => isGenre(text) && !/^https?:/.test(text)) ?? null;
}
