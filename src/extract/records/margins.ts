import { isHidden, type Node } from '../../tree/index.ts';
import type { Kind } from './kinds.ts';
import type { Outline } from './outline.ts';

const MARGIN_TAGS = new Set(['nav', 'aside', 'footer', 'header']);
const MARGIN_ROLE = /^(?:navigation|menu|menubar|banner|contentinfo|complementary|dialog)$/;
const MARGIN_NAME =
  /nav(?!y)|menu|footer|sidebar|facet|filter|related|recommend|cookie|consent|modal|dropdown|breadcrumb/i;
/** A name such as "with-sidebar" on an element that holds more of the page than this describes the layout. */
const MAX_MARGIN_SHARE = 0.8;

function isMargin(element: Node, shareOfPage: number): boolean {
  if (MARGIN_TAGS.has(element.tag) || isHidden(element) || MARGIN_ROLE.test(element.attr('role') ?? '')) return true;
  return shareOfPage < MAX_MARGIN_SHARE && MARGIN_NAME.test(`${element.attr('class')} ${element.attr('id')}`);
}

/** Tells which kinds lie among a page's menus, sidebars, filters and footers. */
export class Margins {
  private readonly known = new Map<Kind, boolean>();

  constructor(private readonly outline: Outline) {}

  contain(kind: Kind): boolean {
    const { outline, known } = this;
    const unknown: Kind[] = [];
    let at = kind;
    for (; at.parent !== null && !known.has(at); at = at.parent) unknown.push(at);
    let isInside = known.get(at) ?? false;
    for (const each of unknown.toReversed()) {
      const [first] = each.members;
      const element = outline.nodes[first];
      isInside = element.tag !== 'main' && (isInside || isMargin(element, outline.weight(first) / outline.weight(0)));
      known.set(each, isInside);
    }
    return isInside;
  }
}
