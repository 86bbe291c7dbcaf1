import { type AttributeSelector, isTraversal, parse, type Selector as Part } from 'css-what';
import { SelectorError } from './selector-error.ts';

/** One complex selector: its simple selectors and combinators, from left to right. */
export type Chain = Part[];

const QUOTED_OR_ESCAPED = /\\[^]|"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'/g;
/** css-what reads `a.` and `a..b` as if the stray mark were not there. */
const NAMELESS = /[.#](?![\w\u00a0-\uffff-])/;
const BRACKETED = /\[[^\]]*\]|:contains\([^)]*\)/gi;

const QUOTED_CONTAINS = new RegExp(
  `:contains\\(\\s*(${QUOTED_OR_ESCAPED.source})\\s*\\)|${QUOTED_OR_ESCAPED.source}`,
  'gi',
);

/** css-what unescapes the text of `:contains` twice, and counts the parentheses inside its quotes. */
function protectContains(css: string): string {
  return css.replace(QUOTED_CONTAINS, (whole, quoted?: string) => {
    if (quoted === undefined) return whole;
    const [[{ value }]] = parse(`[a=${quoted}]`) as AttributeSelector[][];
    return `:contains("${value.replace(/[\\()"]/g, (mark) => `\\5c ${mark.charCodeAt(0).toString(16)} `)}")`;
  });
}

function checkChain(chain: Chain): void {
  if (isTraversal(chain.at(-1)!)) throw new SelectorError('something must follow the combinator');
  chain.forEach((part, at) => {
    if (part.type === 'pseudo' && Array.isArray(part.data)) part.data.forEach(checkChain);
    const isName = part.type === 'tag' || part.type === 'universal';
    if (isName && at > 0 && !isTraversal(chain[at - 1])) throw new SelectorError('a tag name must come first');
  });
}

export function parseSelector(css: string): Chain[] {
  if (/^\s*(?:\.{0,2}\/|\(\/)/.test(css)) throw new SelectorError('it looks like XPath, and selectors are CSS');
  let chains: Chain[];
  try {
    chains = parse(protectContains(css));
  } catch (error) {
    throw new SelectorError((error as Error).message.replace(/^./, (letter) => letter.toLowerCase()));
  }
  if (chains.length === 0) throw new SelectorError('it is empty');
  const bare = css.replace(QUOTED_OR_ESCAPED, 'x').replace(BRACKETED, '*');
  if (NAMELESS.test(bare)) throw new SelectorError('a name must follow "." or "#"');
  if (/,\s*(?:$|\))/.test(bare)) throw new SelectorError('a selector must follow the comma');
  chains.forEach(checkChain);
  return chains;
}
