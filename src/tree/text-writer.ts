/** White space other than a lone plain space; `\s` takes in no-break and ideographic spaces. */
const LOOSE_SPACE = /\s{2,}|[^\S ]/g;
/** Soft hyphens, zero-width spaces and direction marks show nothing, yet would break a search for the word around them. */
const INVISIBLE = /[\u00ad\u200b\u200e\u200f]/g;
const NEEDS_TIDYING = /[^\S ]| {2}|[\u00ad\u200b\u200e\u200f]/;

/** `text` on one line, with single spaces and none at the ends. */
export function collapseSpaces(text: string): string {
  const trimmed = text.trim();
  return NEEDS_TIDYING.test(trimmed) ? trimmed.replace(INVISIBLE, '').replace(LOOSE_SPACE, ' ').trim() : trimmed;
}

/** Gathers text line by line. Gaps are held back until more text comes, so there are none at the ends. */
export class TextWriter {
  /** In a part, what came before the first line end, which belongs to a line that began elsewhere. */
  private head: string | null = null;
  private lines = '';
  /** The open line, with its white space as written. */
  private line = '';

  /** A part is text that is set into other text with `writePart`. */
  constructor(private readonly isPart: boolean) {}

  write(text: string): void {
    this.line += text;
  }

  writePart(part: TextWriter, isVerbatim: boolean): void {
    if (part.head !== null) {
      this.line += part.head;
      this.endLine(isVerbatim);
      this.add(part.lines);
    }
    this.line += part.line;
  }

  endLine(isVerbatim: boolean): void {
    const { line } = this;
    this.line = '';
    if (this.isPart && this.head === null) this.head = line;
    else if (line === '') return;
    else if (isVerbatim) this.add(line.trimEnd().replace(/^\n+/, '').replaceAll('\u00a0', ' '));
    else this.add(collapseSpaces(line));
  }

  /** Also drops what a call that was stopped part-way has left. */
  clear(): void {
    this.lines = this.line = '';
  }

  finish(isVerbatim: boolean): string {
    this.endLine(isVerbatim);
    const { lines } = this;
    this.clear();
    return lines;
  }

  private add(line: string): void {
    if (line !== '') this.lines = this.lines === '' ? line : `${this.lines}\n${line}`;
  }
}
