import { endianness } from 'node:os';

export const enum Char {
  Nul = 0x00,
  Bang = 0x21,
  Quote = 0x22,
  Apostrophe = 0x27,
  Dash = 0x2d,
  Slash = 0x2f,
  Less = 0x3c,
  Equals = 0x3d,
  Greater = 0x3e,
}

/** What a character does inside a tag, as bits. */
export const enum Role {
  Space = 1 << 0,
  EndsTagName = 1 << 1,
  EndsAttributeName = 1 << 2,
  EndsBareValue = 1 << 3,
  Letter = 1 << 4,
}

const SPACES = '\t\n\f\r ';
const LETTERS = 'abcdefghijklmnopqrstuvwxyz';

/** The roles of each code unit. NUL ends everything, so a loop that stops on a role needs no other bound. */
export const ROLES = new Uint8Array(1 << 16);
for (const [role, characters] of [
  [Role.Space, SPACES],
  [Role.EndsTagName, `${SPACES}\0/>`],
  [Role.EndsAttributeName, `${SPACES}\0/>=`],
  [Role.EndsBareValue, `${SPACES}\0>`],
  [Role.Letter, LETTERS + LETTERS.toUpperCase()],
] as const) {
  for (const character of characters) ROLES[character.charCodeAt(0)] |= role;
}

const shared = new Uint16Array(1 << 22);
const isBigEndian = endianness() === 'BE';

/**
 * `html` followed by a NUL, as an array, which loops read twice as fast as a string. It holds until the next call.
 */
export function codeUnitsOf(html: string): Uint16Array {
  const units = html.length < shared.length ? shared : new Uint16Array(html.length + 1);
  const bytes = Buffer.from(units.buffer, 0, html.length * 2);
  bytes.write(html, 'utf16le');
  if (isBigEndian) bytes.swap16();
  units[html.length] = Char.Nul;
  return units;
}
