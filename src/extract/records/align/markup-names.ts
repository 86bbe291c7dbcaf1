import type { Node } from '../../../tree/index.ts';
import { isHeading } from '../headings.ts';

/** Words in class names that say what a field is, among the many that say how it looks. */
const FIELD_WORD =
  /^(?:(?:sub)?title|name|price|date|time|author|user(?:name)?|rating|score|votes?|reviews?|comments?|views|replies|likes|summary|description|excerpt|snippet|category|tags?|brand|vendor|location|address|company|salary|status|stock|badge|discount|duration|size|colou?rs?|rank|year|genre|source)$/;
const SHORT_FORMS = new Map(
  Object.entries({
    desc: 'description',
    descript: 'description',
    intro: 'description',
    tit: 'title',
    cmt: 'comments',
    cat: 'category',
  }),
);
/** Such a class sets a style, whatever word it has: `font-size`, `has-black-color`. */
const STYLE_CLASS = /(?:^|\s)(?=\S{0,40}(?:font|has-|text-(?:size|colo)|-colou?r\b|colou?r-))\S+/gi;
const PLAIN_CLASS = /^[a-z]{4,}(?:(?:-|_+)[a-z]{2,})*$/;
const LOOK_WORD =
  /^(?:text|font|col|row|flex|grid|block|inline|left|right|center|bold|small|large|narrow|wide|inner|outer|wrap(?:per)?|container|content|item|link|label|btn|button|icon|clearfix|only|relative|truncate|.*(?:hidden|black|white|gr[ae]y)|red|blue|green|primary|secondary)$/;

const wordsOf = (names: string): string[] =>
  names
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^a-z]+/);

/** What an element's tag, `itemprop` or class says that it holds. */
export function declaredName(element: Node): string | undefined {
  if (isHeading(element)) return 'title';
  const words = wordsOf(element.attr('class')?.replace(STYLE_CLASS, ' ') ?? '');
  const name =
    element.attr('itemprop') ??
    words.map((word) => SHORT_FORMS.get(word) ?? word).findLast((word) => FIELD_WORD.test(word));
  if (name === 'url') return undefined;
  return name || (element.tag === 'time' ? 'date' : undefined);
}

/** An element's only class, if it reads as a name: `card__players` gives `players`. */
export function ownClassName(element: Node): string | undefined {
  const name = element.attr('class')?.trim() ?? '';
  if (!PLAIN_CLASS.test(name)) return undefined;
  const words = wordsOf(name.split('__').at(-1)!);
  return words.some((word) => LOOK_WORD.test(word)) ? undefined : words.join('_');
}
