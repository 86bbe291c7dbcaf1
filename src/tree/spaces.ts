/** White space other than a lone plain space; `\s` takes in no-break and ideographic spaces. */
const LOOSE_SPACE = /\s{2,}|[^\S ]/g;
/** Soft hyphens, zero-width spaces and direction marks show nothing, yet would break a search for the word around them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f]/g;
const NEEDS_TIDYING = /[^\S ]| {2}|[\u00ad\u200b\u200e\u200f]/;

/** `text` on one line, with single spaces. */
export const singleSpaced = (text: string): string => text.replace(INVISIBLE, '').replace(LOOSE_SPACE, ' ');

/** `text` on one line, with single spaces and none at the ends. */
export function collapseSpaces(text: string): string {
  const trimmed = text.trim();
  return NEEDS_TIDYING.test(trimmed) ? singleSpaced(trimmed).trim() : trimmed;
}
