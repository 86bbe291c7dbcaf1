// What a page says about itself in its head.
import { collapseSpaces, textOf } from '../../../tree/index.ts';
import type { Outline } from '../outline.ts';
import { Kind } from '../part.ts';
import { bitsOf, CueMatcher } from './cue-matcher.ts';

const PAGE_TYPES = {
  article: 'article blog_posting _news_ _story_',
  product: '_product_ _products_ _offer_ _dp_',
  list: 'collection item_list categor _shop_ _tag_ _topics_',
  forum:
    'forum discussion thread _question _topic_ viewtopic _bbs_ community discourse discuz phpbb vbulletin xenforo 论坛 社区 贴吧 问答',
  documentation: '_docs_ _doc_ documentation reference _manual tutorial _wiki sphinx docutils mkdocs docusaurus',
  service: '_service local_business _solutions_ _pricing_',
};

export const PAGE_TYPE_COUNT = Object.keys(PAGE_TYPES).length;
export const PageType = bitsOf(PAGE_TYPES);

export interface Declared {
  title: string;
  description: string;
  /** Bits of `PageType`, from Open Graph, JSON-LD, the generator and the words in the canonical address. */
  types: number;
}

const LONGEST_FIELD = 400;
const LONGEST_JSON_LD = 20_000;
const JSON_LD_TYPE = /"@type"\s{0,9}:[\s[]{0,40}"(\w+)/g;

let matcher: CueMatcher | undefined;

function typesIn(text: string): number {
  matcher ??= new CueMatcher(Object.values(PAGE_TYPES));
  return matcher.scan(text, LONGEST_FIELD);
}

const tidy = (text: string): string => collapseSpaces(text.slice(0, LONGEST_FIELD));

export function declaredBy({ title, metas, parts }: Outline): Declared {
  const declared = { title: title === null ? '' : tidy(textOf(title)), description: '', types: 0 };
  for (const meta of metas) {
    const name = meta.tag === 'link' ? meta.attr('rel') : (meta.attr('property') ?? meta.attr('name'));
    const value = (): string => meta.attr('content') ?? meta.attr('href') ?? '';
    switch (name?.toLowerCase()) {
      case 'description':
      case 'og:description':
        declared.description ||= tidy(value());
        break;
      case 'og:title':
        declared.title += `\n${tidy(value())}`;
        break;
      case 'og:type':
      case 'generator':
        declared.types |= typesIn(value());
        break;
      case 'canonical':
      case 'og:url':
        declared.types |= typesIn(value());
    }
  }
  for (const { kind, node } of parts) {
    if (
      kind !== Kind.Unseen ||
      node.tag !== 'script' ||
      node.first === null ||
      node.attr('type') !== 'application/ld+json'
    )
      continue;
    const json = node.first.isText ? node.first.data.slice(0, LONGEST_JSON_LD) : '';
    for (const [, type] of json.matchAll(JSON_LD_TYPE)) {
      if (type !== 'ListItem') declared.types |= typesIn(type);
    }
  }
  declared.types |= typesIn(declared.title) & (PageType.forum | PageType.documentation);
  return declared;
}
