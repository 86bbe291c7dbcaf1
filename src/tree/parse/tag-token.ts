import type { html as spec, Token } from 'parse5';
import type { Markup } from '../markup.ts';
import type { Tag } from './tags.ts';

const NO_ATTRIBUTES: Token.Attribute[] = [];

/** A parse5 tag token whose attributes stay in the source unless tree construction needs them. */
export class TagToken implements Token.TagToken {
  tagName: string;
  tagID: spec.TAG_ID;
  ackSelfClosing = false;
  location = null;
  private inspected: Token.Attribute[] | null = null;

  constructor(
    readonly type: Token.TokenType.START_TAG | Token.TokenType.END_TAG,
    readonly tag: Tag,
    readonly markup: Markup,
    readonly firstSpan: number,
    readonly endSpan: number,
    public selfClosing: boolean,
  ) {
    this.tagName = tag.name;
    this.tagID = tag.id;
  }

  get attrs(): Token.Attribute[] {
    if (!this.tag.isInspected) return NO_ATTRIBUTES;
    return (this.inspected ??= this.markup.attributes(this.firstSpan, this.endSpan));
  }
}
