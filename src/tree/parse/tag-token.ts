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
    const { markup, firstSpan, endSpan } = this;
    if (this.tag.isInspected) return (this.inspected ??= markup.attributes(firstSpan, endSpan));
    // Of an input, tree construction asks only whether its type is hidden.
    const type = this.tagName === 'input' ? markup.findAttribute(firstSpan, endSpan, 'type') : -1;
    return type < 0 ? NO_ATTRIBUTES : [{ name: 'type', value: markup.attributeValue(type) }];
  }
}
