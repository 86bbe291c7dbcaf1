import { childElements, isBlank, isHidden, type Node, previousElement, textOf, Trait, walk } from '../../tree/index.ts';
import { escapeLineStart, fenceFor } from './escape.ts';
import { Layout } from './layout.ts';
import { Paragraph } from './paragraph.ts';
import { dataRows, tableLines } from './table.ts';

/** Each level indents every line inside it, so deeper lists and quotes are written at this depth. */
const DEEPEST_NESTING = 12;
const LARGEST_ITEM_NUMBER = 99_999_999;
const CODE_LANGUAGE = /(?:^|\s)(?:language|lang|highlight-source)-([\w+#-]+)/;
const HEADING = /^h[1-6]$/;

interface List {
  node: Node;
  /** The next item's number, or null for bullets. */
  number: number | null;
  /** Two lists in a row would merge if they had the same marker. */
  isAlternate: boolean;
  /** The count of blocks when it opened. */
  openedAt: number;
}

function codeLines(pre: Node): string[] {
  const code = textOf(pre);
  if (code === '') return [];
  const classes = [childElements(pre)[0], pre, pre.parent].map((element) => element?.attr('class') ?? '').join(' ');
  const fence = fenceFor(code, 3);
  return [fence + (CODE_LANGUAGE.exec(classes)?.[1] ?? ''), ...code.split(/\r\n?|\n/), fence];
}

function firstNumber(list: Node): number | null {
  if (list.tag !== 'ol') return null;
  const start = Number.parseInt(list.attr('start') ?? '', 10);
  return start >= 0 && start <= LARGEST_ITEM_NUMBER ? start : 1;
}

/** Whether an element is a checkbox at the start of a list item, with the item's words after it. */
function opensTask(element: Node): boolean {
  const { tag, parent, prev, next } = element;
  if (tag !== 'input' || parent?.tag !== 'li' || element.keyword('type') !== 'checkbox') return false;
  return (prev === null || (prev === parent.first && isBlank(prev))) && next !== null && next.isText && !isBlank(next);
}

class MarkdownWriter {
  private readonly layout = new Layout();
  private readonly paragraph = new Paragraph();
  private readonly lists: List[] = [];
  private readonly framed: Node[] = [];
  private lastList: { list: List; closedAt: number } | null = null;

  write(root: Node): string {
    if (root.isText) this.paragraph.write(root.data);
    else if (this.open(root))
      walk(
        root,
        (node) => this.enter(node) && this.open(node),
        (node) => this.close(node),
      );
    this.endParagraph();
    return this.layout.toString();
  }

  /** Writes what has no inside to go into, and says whether this is an element that shows. */
  private enter(node: Node): boolean {
    if (node.isText) this.paragraph.write(node.data);
    if (!node.isElement) return false;
    if (node.traits & Trait.Unseen) this.paragraph.embed(node);
    return !isHidden(node);
  }

  private open(element: Node): boolean {
    const { tag, traits } = element;
    if (!(traits & Trait.Block) && tag !== 'td' && tag !== 'th') return this.openInline(element);
    this.endParagraph();
    const lines = this.leafLines(element);
    if (lines?.length) this.layout.add(lines);
    if (lines !== null) return false;
    if (tag === 'ul' || tag === 'ol') this.openList(element);
    if ((tag === 'li' || tag === 'blockquote') && this.layout.depth < DEEPEST_NESTING) {
      this.framed.push(element);
      if (tag === 'li') this.openItem();
      else this.layout.openQuote();
    }
    return true;
  }

  private openInline(element: Node): boolean {
    if (element.traits & Trait.LineBreak) this.paragraph.breakLine();
    else if (element.traits & Trait.Boxed) this.paragraph.write(' ');
    else if (opensTask(element)) this.paragraph.checkbox(element.hasAttr('checked'));
    else if (element.traits & (Trait.Void | Trait.Unseen)) this.paragraph.embed(element);
    else this.paragraph.open(element);
    return true;
  }

  private close(element: Node): void {
    const { tag, traits } = element;
    if (traits & Trait.Block || tag === 'td' || tag === 'th') this.endParagraph();
    else if (traits & Trait.Boxed) this.paragraph.write(' ');
    else this.paragraph.close(element);
    if (this.lists.at(-1)?.node === element) this.closeList();
    if (this.framed.at(-1) === element) {
      this.framed.pop();
      this.layout.close();
    }
  }

  /** The lines of a block that holds no other blocks in Markdown, or null for any other. */
  private leafLines(element: Node): string[] | null {
    const { tag } = element;
    if (tag === 'hr') return ['___'];
    if (element.traits & Trait.Preformatted) return codeLines(element);
    if (HEADING.test(tag)) {
      const text = this.flatten(element, ' ').replace(/(^| )(#+)$/, '$1\\$2');
      return text === '' ? [] : [`${'#'.repeat(Number(tag[1]))} ${text}`];
    }
    const rows = tag === 'table' ? dataRows(element) : null;
    if (rows === null) return null;
    const caption = childElements(element).find((child) => child.tag === 'caption');
    const title = caption ? this.flatten(caption, ' ') : '';
    return [...(title ? [escapeLineStart(title), ''] : []), ...tableLines(rows, (cell) => this.flatten(cell, '<br>'))];
  }

  /** What an element holds on one line, with `separator` where its lines end. */
  private flatten(element: Node, separator: string): string {
    const { paragraph } = this;
    const edge = (node: Node): void => (node.traits & Trait.Block ? paragraph.breakLine() : undefined);
    const enter = (node: Node): boolean => {
      if (!this.enter(node)) return false;
      edge(node);
      return this.openInline(node);
    };
    walk(element, enter, (node) => {
      edge(node);
      paragraph.close(node);
    });
    return paragraph.take().filter(Boolean).join(separator);
  }

  private openList(node: Node): void {
    const { lastList, layout } = this;
    const isAlternate =
      lastList?.closedAt === layout.count && lastList.list.node.tag === node.tag && !lastList.list.isAlternate;
    // Editors write a sublist after its item, and browsers show it inside.
    const item = this.lists.at(-1)?.node === node.parent ? previousElement(node) : null;
    if (item?.tag === 'li' && layout.depth < DEEPEST_NESTING && !isHidden(item)) {
      this.framed.push(node);
      layout.reopen();
    }
    this.lists.push({ node, number: firstNumber(node), isAlternate, openedAt: layout.count });
  }

  private closeList(): void {
    const list = this.lists.pop()!;
    if (this.layout.count > list.openedAt) this.lastList = { list, closedAt: this.layout.count };
  }

  private openItem(): void {
    const list = this.lists.at(-1);
    if (list === undefined) return this.layout.openItem('-', false);
    const { number, isAlternate } = list;
    // Only bullets and a list that starts at 1 can follow their parent item's text without an empty line.
    const followsItemText = this.framed.length > 1 && this.framed.at(-2)!.tag !== 'blockquote' && (number ?? 1) === 1;
    const marker = number === null ? (isAlternate ? '+' : '-') : `${list.number!++}${isAlternate ? ')' : '.'}`;
    const followsItem = this.layout.count > list.openedAt && this.layout.lastDepth > this.layout.depth;
    this.layout.openItem(marker, followsItem || followsItemText);
  }

  /** Two line breaks in a row part paragraphs, as they do for a reader. */
  private endParagraph(): void {
    const written = this.paragraph.take();
    if (written.length === 0) return;
    let lines: string[] = [];
    for (const line of [...written, '']) {
      if (line !== '') lines.push(escapeLineStart(line));
      else if (lines.length > 0) {
        this.layout.add(lines.map((each, at) => (at < lines.length - 1 ? `${each}\\` : each)));
        lines = [];
      }
    }
  }
}

/** A node as GitHub Flavored Markdown. */
export const markdown = (root: Node): string => new MarkdownWriter().write(root);
