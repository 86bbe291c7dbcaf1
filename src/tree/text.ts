import type { Node } from './node.ts';
import { Trait } from './traits.ts';

const HIDING_STYLE = /(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)\s*(?:!\s*important\s*)?(?:;|$)/i;
/** White space other than a lone plain space; `\s` takes in no-break and ideographic spaces. */
const LOOSE_SPACE = /\s{2,}|[^\S ]/g;
/** Soft hyphens, zero-width spaces and direction marks show nothing, yet would break a search for the word around them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f]/g;
const NEEDS_TIDYING = /[^\S ]| {2}|[\u00ad\u200b\u200e\u200f]/;

/** Whether a reader never sees this element or what it holds. */
export function isHidden(element: Node): boolean {
  if (element.traits & Trait.Unseen) return true;
  if (element.tag === 'dialog' && element.attr('open') === null) return true;
  if (element.start === element.end && element.content === null) return false;
  const style = element.attr('style');
  const hidden = element.attr('hidden') !== null || (style !== null && HIDING_STYLE.test(style));
  // A page that hides its whole body shows it again by script.
  return hidden && element.tag !== 'body' && element.tag !== 'html';
}

/** `text` on one line, with single spaces and none at the ends. */
export function collapseSpaces(text: string): string {
  const trimmed = text.trim();
  return NEEDS_TIDYING.test(trimmed) ? trimmed.replace(INVISIBLE, '').replace(LOOSE_SPACE, ' ').trim() : trimmed;
}

/** Gathers text line by line. Gaps are held back until more text comes, so there are none at the ends. */
class TextWriter {
  private lines = '';
  /** The flowing text of the open line, with its white space as written. */
  private line = '';
  /** The open run of preformatted text. */
  private verbatim = '';

  write(text: string, preformatted: boolean): void {
    if (preformatted) this.verbatim += text;
    else this.line += text;
  }

  endLine(): void {
    if (this.line === '' && this.verbatim === '') return;
    const flowing = collapseSpaces(this.line);
    if (flowing !== '') this.add(flowing);
    if (this.verbatim !== '') {
      const kept = this.verbatim.trimEnd().replace(/^\n+/, '').replaceAll('\u00a0', ' ');
      if (kept !== '') this.add(kept);
    }
    this.line = this.verbatim = '';
  }

  /** Also drops what a call that was stopped part-way has left. */
  clear(): void {
    this.lines = this.line = this.verbatim = '';
  }

  finish(): string {
    this.endLine();
    const { lines } = this;
    this.clear();
    return lines;
  }

  private add(line: string): void {
    this.lines = this.lines === '' ? line : `${this.lines}\n${line}`;
  }
}

/** One writer serves every call, since calls never overlap. */
const writer = new TextWriter();

const PRE_SEARCH_DEPTH = 16;

/** Highlighted code sits a few levels inside its `pre`; the bound keeps `text` cheap on very deep pages. */
export function isPreformatted(node: Node): boolean {
  let at: Node | null = node.origin ?? node;
  for (let depth = 0; at !== null && depth < PRE_SEARCH_DEPTH; depth++, at = at.parent) {
    if (at.traits & Trait.Preformatted) return true;
  }
  return false;
}

const LAYOUT = Trait.Block | Trait.Boxed | Trait.LineBreak;

function writeEdge(traits: number, preDepth: number): void {
  if (traits & Trait.Boxed) writer.write(' ', preDepth > 0);
  else if (traits & Trait.Block || preDepth === 0) writer.endLine();
}

/** What a reader sees: blocks on lines of their own, spaces collapsed, `pre` kept. `root` itself may be hidden. */
export function textOf(root: Node): string {
  let node = root.first;
  if (node === null && !root.isText) return '';
  if (root.traits & Trait.Raw && root.traits & Trait.Unseen) return node!.data.trim();
  let preDepth = isPreformatted(root) ? 1 : 0;
  writer.clear();
  if (root.isText) writer.write(root.data, preDepth > 0);

  // The loop of `walk`, unrolled: this is the hottest path after parsing.
  while (node !== null) {
    let { traits } = node;
    if (traits & Trait.Text) {
      writer.write(node.data, preDepth > 0);
    } else if (traits & Trait.Element && !isHidden(node)) {
      if (traits & LAYOUT) writeEdge(traits, preDepth);
      if (traits & Trait.LineBreak && preDepth > 0) writer.write('\n', true);
      if (node.first !== null) {
        if (traits & Trait.Preformatted) preDepth++;
        node = node.first;
        continue;
      }
    }
    while (node.next === null) {
      node = node.parent!;
      if (node === root) return writer.finish();
      traits = node.traits;
      if (traits & LAYOUT) writeEdge(traits, preDepth);
      if (traits & Trait.Preformatted) preDepth--;
    }
    node = node.next;
  }
  return writer.finish();
}
