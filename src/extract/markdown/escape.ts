/** An underscore inside a word is no emphasis, and `<` or `&` is markup only before a name. */
const SPECIAL = /[\\`*[\]~]|(?<![\p{L}\p{N}])_|_(?![\p{L}\p{N}])|<(?! )|&(?=#?\w{1,32};)/gu;
/** GFM makes links of bare addresses. */
const BARE_ADDRESS = /(?<=https?|ftp):(?=\/\/)|(?<=www)\.|(?<=[\w.+-])@(?=[\w.-])/gi;
const MAY_BE_SPECIAL = /[\\`*[\]~_<&@]|:\/|w\./i;
const BLOCK_START = /^(?:#{1,6}(?= |$)|[>|]|[-+](?= |$)|[-=:](?=[-=:| ]*\\?$))/;
const NUMBERED_START = /^(\d{1,9})([.)])(?= |$)/;

export function escapeText(text: string, isInLink: boolean): string {
  if (!MAY_BE_SPECIAL.test(text)) return text;
  const escaped = text.replace(SPECIAL, '\\$&');
  return isInLink ? escaped : escaped.replace(BARE_ADDRESS, '\\$&');
}

/** Keeps a line of a paragraph from opening a heading, list, quote, rule or table. */
export const escapeLineStart = (line: string): string =>
  /^[-#>|+=:\d]/.test(line) ? line.replace(BLOCK_START, '\\$&').replace(NUMBERED_START, '$1\\$2') : line;

const SAFE_SCHEME = /^(?:https?:|ftp:|mailto:|tel:|file:|magnet:|[^:]*(?:[/?#]|$))/i;

/** An address as a link's destination, or null for one that would run code or holds its data inline. */
export function destination(url: string | null): string | null {
  if (!url || !SAFE_SCHEME.test(url)) return null;
  return url.replace(/[\s<>\\|`"\p{Cc}]/gu, encodeURIComponent).replace(/[()]|&(?=#?\w{1,32};)/g, '\\$&');
}

/** A run of backticks longer than any in the code. */
export function fenceFor(code: string, shortest: number): string {
  const longest = (code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 0);
  return '`'.repeat(Math.max(shortest, longest + 1));
}
