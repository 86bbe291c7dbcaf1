import type { Part } from './part.ts';

const enum Char {
  Mark,
  Space,
  Lower,
  Upper,
  Digit,
  Ideograph,
  Pause,
  Stop,
}

function charClasses(): Uint8Array {
  const classes = new Uint8Array(0x10000);
  const ranges: [Char, number, number][] = [
    [Char.Space, 0, 0x20],
    [Char.Digit, 0x30, 0x39],
    [Char.Upper, 0x41, 0x5a],
    [Char.Lower, 0x61, 0x7a],
    [Char.Lower, 0xc0, 0x1fff],
    [Char.Space, 0x2000, 0x200b],
    // Thai, like Chinese, puts no space between words.
    [Char.Ideograph, 0xe00, 0xe7f],
    [Char.Ideograph, 0x3040, 0x9fff],
    [Char.Ideograph, 0xac00, 0xd7af],
    [Char.Digit, 0xff10, 0xff19],
    [Char.Upper, 0xff21, 0xff3a],
    [Char.Lower, 0xff41, 0xff5a],
  ];
  for (const [kind, first, last] of ranges) classes.fill(kind, first, last + 1);
  for (const char of '\u00a0\u00ad\u2028\u2029\u202f\u3000\ufeff') classes[char.charCodeAt(0)] = Char.Space;
  for (const char of ',;，、；،') classes[char.charCodeAt(0)] = Char.Pause;
  for (const char of '.!?。！？।؟') classes[char.charCodeAt(0)] = Char.Stop;
  return classes;
}

const CLASSES = charClasses();
const WORDS_PER_IDEOGRAPH = 0.5;

export function hasInk(text: string): boolean {
  for (let at = 0; at < text.length; at++) {
    if (CLASSES[text.charCodeAt(at)] !== Char.Space) return true;
  }
  return false;
}

/** The text between two line breaks, block edges or cell edges, with its counts. A `pre` is one line. */
export class Line {
  /** The text as written, white space and all. */
  text = '';
  /** Two Chinese characters make one word. */
  words = 0;
  linkWords = 0;
  /** Characters other than white space. */
  chars = 0;
  linkChars = 0;
  links = 0;
  capitals = 0;
  digits = 0;
  ideographs = 0;
  /** Commas and the like. */
  pauses = 0;
  /** Marks that end a sentence. */
  stops = 0;
  lastChar = 0;
  /** Equal for lines with the same characters. */
  hash = 0;
  last: Part;

  constructor(
    /** The nearest block or cell around the text. */
    readonly owner: Part,
    /** With `last`, the runs of text at its ends. */
    readonly first: Part,
  ) {
    this.last = first;
  }

  get endsSentence(): boolean {
    return CLASSES[this.lastChar] === Char.Stop;
  }

  /** Counts in a run of text, and gives the run its share of the words. */
  add(run: Part, text: string): void {
    let { hash, lastChar } = this;
    let words = 0;
    let chars = 0;
    let ideographs = 0;
    let inWord = false;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      const kind: Char = CLASSES[code];
      if (kind === Char.Space) {
        inWord = false;
        continue;
      }
      chars++;
      lastChar = code;
      hash = (Math.imul(hash, 31) + code) | 0;
      if (kind >= Char.Lower && kind <= Char.Digit) {
        if (!inWord) words++;
        inWord = true;
        if (kind === Char.Upper) this.capitals++;
        else if (kind === Char.Digit) this.digits++;
        continue;
      }
      inWord = false;
      if (kind === Char.Ideograph) ideographs++;
      else if (kind === Char.Pause) this.pauses++;
      else if (kind === Char.Stop) this.stops++;
    }
    run.words = words + ideographs * WORDS_PER_IDEOGRAPH;
    this.text += text;
    this.words += run.words;
    this.chars += chars;
    this.ideographs += ideographs;
    this.hash = hash & 0x3fffffff;
    this.lastChar = lastChar;
    this.last = run;
    if (run.inLink) {
      run.linkWords = run.words;
      this.linkWords += run.words;
      this.linkChars += chars;
    }
  }
}
