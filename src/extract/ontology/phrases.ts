/** A stretch of text, as offsets. */
export interface Stretch {
  start: number;
  end: number;
}

const UNSPACED = String.raw`\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}`;
/** Chinese and Japanese have no spaces, so there each character is a word. */
const WORD = new RegExp(String.raw`[${UNSPACED}]|(?:(?![${UNSPACED}])[\p{L}\p{M}\p{N}])+|[#+]`, 'gu');

const fold = (word: string): string => word.normalize('NFKC').toLowerCase();

/** The same for phrases that differ only in case, width, spacing or punctuation. */
export const phraseKey = (phrase: string): string => (phrase.match(WORD) ?? []).map(fold).join(' ');

/** Finds phrases in text by whole words, at a cost that does not grow with the number of phrases. */
export class Phrases {
  private readonly whole = new Set<string>();
  private readonly beginnings = new Set<string>();

  constructor(phrases: Iterable<string>) {
    for (const phrase of phrases) {
      const key = phraseKey(phrase);
      if (key !== '') this.whole.add(key);
      for (const { index } of key.matchAll(/ /g)) this.beginnings.add(key.slice(0, index));
    }
  }

  /** The longest phrase at each place, left to right. */
  findIn(text: string): Stretch[] {
    if (this.whole.size === 0) return [];
    const words = [...text.matchAll(WORD)];
    const found: Stretch[] = [];
    for (let first = 0; first < words.length; first++) {
      let last = -1;
      let key = '';
      for (let at = first; at < words.length && (at === first || this.beginnings.has(key)); at++) {
        key = at === first ? fold(words[at][0]) : `${key} ${fold(words[at][0])}`;
        if (this.whole.has(key)) last = at;
      }
      if (last < 0) continue;
      found.push({ start: words[first].index, end: words[last].index + words[last][0].length });
      first = last;
    }
    return found;
  }
}
