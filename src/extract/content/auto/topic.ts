const SLOTS = 1 << 14;
/** Shorter words are mostly grammar, and longer ones differ only in their endings. */
const STEM_LENGTH = 5;
const FIRST_IDEOGRAPH = 0x3040;
const LAST_IDEOGRAPH = 0xd7af;
const LONGEST_READ = 200;

/** The words that name a page's subject, as hashed stems; in Chinese, pairs of characters. */
export class Topic {
  private readonly slots = new Uint8Array(SLOTS);

  constructor(subject: string) {
    this.read(subject, subject.length, true);
  }

  /** The share of the stems in the opening of a text that belong to the subject. */
  shareOf(text: string): number {
    return this.read(text, Math.min(text.length, LONGEST_READ), false);
  }

  private read(text: string, end: number, learns: boolean): number {
    let stems = 0;
    let known = 0;
    let hash = 0;
    let length = 0;
    let previous = 0;
    for (let at = 0; at < end; at++) {
      const code = text.charCodeAt(at);
      const lower = code | 0x20;
      let slot = -1;
      if ((lower >= 0x61 && lower <= 0x7a) || (code >= 0xc0 && code < 0x2000)) {
        hash = (Math.imul(hash, 31) + lower) | 0;
        if (++length === STEM_LENGTH) slot = hash & (SLOTS - 1);
      } else {
        hash = length = 0;
        const isPair = Math.min(code, previous) >= FIRST_IDEOGRAPH && Math.max(code, previous) <= LAST_IDEOGRAPH;
        if (isPair) slot = (previous * 131 + code) & (SLOTS - 1);
      }
      previous = code;
      if (slot < 0) continue;
      if (learns) this.slots[slot] = 1;
      stems++;
      known += this.slots[slot];
    }
    return known / (stems || 1);
  }
}
