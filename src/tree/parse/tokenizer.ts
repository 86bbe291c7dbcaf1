import { Token, type TokenHandler, Tokenizer, TokenizerMode } from 'parse5';
import { codeAt, indexIn } from '../chars.ts';
import { hasWordAt, type Markup, SPAN_SIZE } from '../markup.ts';
import { TagToken } from './tag-token.ts';
import { tagAt } from './tags.ts';

const enum Char {
  Tab = 0x09,
  LineFeed = 0x0a,
  FormFeed = 0x0c,
  CarriageReturn = 0x0d,
  Space = 0x20,
  Bang = 0x21,
  Quote = 0x22,
  Apostrophe = 0x27,
  Dash = 0x2d,
  Slash = 0x2f,
  Less = 0x3c,
  Equals = 0x3d,
  Greater = 0x3e,
}

/** What a scanning step returns in place of a position when the stock states must take over. */
const UNUSUAL = -1;

const isSpace = (code: number): boolean =>
  code <= Char.Space &&
  (code === Char.Space ||
    code === Char.LineFeed ||
    code === Char.Tab ||
    code === Char.CarriageReturn ||
    code === Char.FormFeed);
const isLetter = (code: number): boolean => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
const endsName = (code: number): boolean =>
  code <= Char.Greater && (code === Char.Greater || code === Char.Slash || isSpace(code));

/** Shared by all parses, which never overlap; each page keeps a copy of the part that it filled. */
const sharedSpans = new Int32Array(1 << 16);

export interface BulkHandler extends TokenHandler {
  /** A whole run of text. It is `raw` when character references do not apply. */
  onTextRun(start: number, end: number, raw: boolean): void;
  onOpeningTag(token: TagToken): void;
  onClosingTag(token: TagToken): void;
}

/**
 * Finds whole tags, comments and text runs at once, and records where they are instead of copying them.
 * Anything unusual (NUL, doctype, CDATA, a cut-off tag, an escaped script) goes to parse5's own states.
 */
export class BulkTokenizer extends Tokenizer {
  private spanCount = 0;
  /** Where the next NUL is, or the end of the source: no bulk step may pass it. */
  private limit: number;
  private emittedMarkup = false;

  constructor(
    private readonly bulkHandler: BulkHandler,
    private readonly markup: Markup,
    mayHaveNul: boolean,
  ) {
    super({}, bulkHandler);
    this.limit = mayHaveNul ? this.nextNul(0) : markup.html.length;
    // Offsets must stay valid, so the preprocessor may not drop what it has read.
    this.preprocessor.bufferWaterline = Infinity;
  }

  protected override _runParsingLoop(): void {
    const { markup } = this;
    markup.spans = sharedSpans;
    let at = 0;
    while (this.active) {
      const next = this.state === TokenizerMode.DATA ? this.scanData(at) : this.scanRawText(at);
      at = next === at ? this.runStockStates(at) : next;
    }
    markup.spans = markup.spans.slice(0, this.spanCount);
  }

  protected override prepareToken(token: Token.Token): void {
    super.prepareToken(token);
    this.emittedMarkup = true;
  }

  private nextNul(from: number): number {
    const at = indexIn(this.markup.html, '\0', from);
    return at < 0 ? this.markup.html.length : at;
  }

  /** Runs parse5's states up to the end of the next tag, comment or doctype. */
  private runStockStates(from: number): number {
    this.preprocessor.pos = from - 1;
    this.emittedMarkup = false;
    while (this.active && !this.emittedMarkup) this._callState(this._consume());
    const next = this.preprocessor.pos + 1;
    if (next > this.limit) this.limit = this.nextNul(next);
    return next;
  }

  /** Reads text and markup for as long as both are plain, and returns where it stopped. */
  private scanData(from: number): number {
    const { html } = this.markup;
    const { limit } = this;
    let at = from;
    while (at < limit && this.state === TokenizerMode.DATA) {
      const open = codeAt(html, at) === Char.Less ? at : indexIn(html, '<', at);
      if (open < 0 || open + 3 > limit) return at;
      if (open > at) this.bulkHandler.onTextRun(at, open, false);

      const code = codeAt(html, open + 1);
      if (isLetter(code)) at = this.scanTag(open + 1, Token.TokenType.START_TAG);
      else if (code === Char.Bang) at = this.scanComment(open);
      else if (code !== Char.Slash || !isLetter(codeAt(html, open + 2))) return open;
      else at = this.scanTag(open + 2, Token.TokenType.END_TAG);
      if (at === UNUSUAL) return open;
    }
    return at;
  }

  private scanComment(open: number): number {
    const { html } = this.markup;
    const start = open + '<!--'.length;
    if (!html.startsWith('<!--', open) || html.startsWith('>', start) || html.startsWith('->', start)) return UNUSUAL;
    for (let end = indexIn(html, '--', start); end >= 0 && end + 3 <= this.limit; end = indexIn(html, '--', end + 1)) {
      if (codeAt(html, end + 2) === Char.Greater) {
        this.bulkHandler.onComment({
          type: Token.TokenType.COMMENT,
          data: this.markup.raw(start, end),
          location: null,
        });
        return end + 3;
      }
      if (html.startsWith('!>', end + 2)) break;
    }
    return UNUSUAL;
  }

  private scanTag(nameStart: number, type: TagToken['type']): number {
    const { markup, limit } = this;
    const { html } = markup;
    let at = nameStart;
    let hash = 0;
    let code = 0;
    for (; at < limit && !endsName((code = codeAt(html, at))); at++) hash = (Math.imul(hash, 31) + (code | 0x20)) | 0;
    if (at >= limit) return UNUSUAL;
    const tag = tagAt(html, nameStart, at, hash);
    const firstSpan = this.spanCount;

    let selfClosing = false;
    while (code !== Char.Greater) {
      selfClosing = code === Char.Slash;
      at = selfClosing || isSpace(code) ? at + 1 : this.scanAttribute(at);
      if (at >= limit) return UNUSUAL;
      code = codeAt(html, at);
    }

    const token = new TagToken(type, tag, markup, firstSpan, this.spanCount, selfClosing);
    this.state = TokenizerMode.DATA;
    if (type === Token.TokenType.END_TAG) {
      this.bulkHandler.onClosingTag(token);
    } else {
      this.lastStartTagName = tag.name;
      this.bulkHandler.onOpeningTag(token);
    }
    return at + 1;
  }

  /** Records one attribute and returns the position after it, which is at or past `limit` if it is cut off. */
  private scanAttribute(nameStart: number): number {
    const { markup, limit } = this;
    const { html } = markup;
    let at = nameStart + 1;
    let code = 0;
    while (at < limit && (code = codeAt(html, at)) !== Char.Equals && !endsName(code)) at++;
    const nameEnd = at;
    while (at < limit && isSpace((code = codeAt(html, at)))) at++;

    let valueStart = at;
    let valueEnd = at;
    if (code === Char.Equals) {
      do at++;
      while (at < limit && isSpace((code = codeAt(html, at))));
      if (code === Char.Quote || code === Char.Apostrophe) {
        valueStart = at + 1;
        valueEnd = indexIn(html, code === Char.Quote ? '"' : "'", valueStart);
        at = valueEnd < 0 ? limit : valueEnd + 1;
      } else {
        valueStart = at;
        while (at < limit && (code = codeAt(html, at)) !== Char.Greater && !isSpace(code)) at++;
        valueEnd = at;
      }
    }

    const span = this.spanCount;
    if (span === markup.spans.length) this.growSpans();
    const { spans } = markup;
    spans[span] = nameStart;
    spans[span + 1] = nameEnd;
    spans[span + 2] = valueStart;
    spans[span + 3] = valueEnd;
    this.spanCount = span + SPAN_SIZE;
    return at;
  }

  private growSpans(): void {
    const spans = new Int32Array(this.spanCount * 2);
    spans.set(this.markup.spans);
    this.markup.spans = spans;
  }

  /** Reads the body of a script, style, title or the like, and its end tag. */
  private scanRawText(from: number): number {
    const end = this.state === TokenizerMode.PLAINTEXT ? UNUSUAL : this.findEndTag(from);
    if (end === UNUSUAL) return from;
    if (end > from) this.bulkHandler.onTextRun(from, end, this.state !== TokenizerMode.RCDATA);
    const next = this.scanTag(end + 2, Token.TokenType.END_TAG);
    return next === UNUSUAL ? end : next;
  }

  private findEndTag(from: number): number {
    const { html } = this.markup;
    const name = this.lastStartTagName;
    const namesTag = (at: number): boolean => hasWordAt(html, at, name) && endsName(codeAt(html, at + name.length));
    let inComment = false;
    for (let at = indexIn(html, '<', from); at >= 0 && at < this.limit; at = indexIn(html, '<', at + 1)) {
      const code = codeAt(html, at + 1);
      if (code === Char.Slash) {
        if (namesTag(at + 2)) return at;
      } else if (code === Char.Bang) {
        inComment ||= this.state === TokenizerMode.SCRIPT_DATA && codeAt(html, at + 2) === Char.Dash;
      } else if (inComment && namesTag(at + 1)) {
        // After `<!--<script`, the next `</script>` may not be the end.
        break;
      }
    }
    return UNUSUAL;
  }
}
