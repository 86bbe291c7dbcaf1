import { Trait } from '../../tree/index.ts';
import { isCue, opensOtherSection } from './cues.ts';
import { isFactLine } from './facts.ts';
import { Mark } from './marks.ts';
import { type Box, type Line, markedBox } from './outline.ts';
import { anyOf, weightOf } from './words.ts';

const SHORTEST_SENTENCE = 24;
/** Text this long is prose even with no full stop. */
const SHORTEST_UNPUNCTUATED = 120;
const LONGEST_BOILERPLATE = 400;
const TOGGLE_REACH = 24;
const LIST_OF_FACTS = /^(?:[^•|·/]{1,60}[•|·/]){3}/;

const BOILERPLATE = new RegExp(
  anyOf(String.raw`版权所有 免责声明 本站 ICP[备证] 抵制不良游戏 请(?:先)?登录 扫描?二维码 您的浏览器 转载请 暂无(?:简介|介绍|描述) ^copyright ^©
    all_rights_reserved \bcookies\b.*\b(?:site|use|accept|policy) \b(?:use|uses|using)_cookies javascript your_browser \b(?:sign|log)_?in_to\b
    \bno_(?:description|overview|summary)\b newsletter ad.?blocker`),
  'i',
);
const TOGGLE =
  / ?(?:\.{3}|…{1,2})? ?[[(]?(?:(?:read|show|see|view) (?:more|less)|展开(?:全部|更多|全文)?|收起|查看(?:更多|全部))[\])]?[\s+>»]{0,3}$/i;

export function isProse(text: string): boolean {
  if (text.length < SHORTEST_SENTENCE / 3) return false;
  const weight = weightOf(text.slice(0, SHORTEST_UNPUNCTUATED));
  if (weight >= SHORTEST_UNPUNCTUATED && !LIST_OF_FACTS.test(text)) return true;
  return weight >= SHORTEST_SENTENCE && /[。！，；]|\p{L}{2}[.!?…]["”')]?(?: |$)/u.test(text);
}

export const isBoilerplate = (text: string): boolean => text.length < LONGEST_BOILERPLATE && BOILERPLATE.test(text);

const PARAGRAPH_TAGS = new Set(['p', 'li', 'ul', 'blockquote', 'h2', 'h3', 'h4', 'center']);

/** The box that a passage cannot run beyond: the one that is called a description, else the paragraph's own. */
function containerOf(first: Line): Box {
  let box = first.box;
  const isParagraph = ({ node, start, end }: Box): boolean =>
    PARAGRAPH_TAGS.has(node.tag) ||
    !(node.traits & (Trait.Block | Trait.Boxed)) ||
    (node.tag === 'div' && end - start === 1);
  while (box.parent !== null && isParagraph(box) && !(box.marks & Mark.Description)) {
    if (box.node.tag === 'div' && box.node.attr('class') !== null) break;
    box = box.parent;
  }
  return markedBox(first.box, Mark.Description) === box.parent && box.end - box.start === 1 ? (box.parent ?? box) : box;
}

function endsPassage(line: Line, first: Line, isBounded: boolean): boolean {
  const { text } = line;
  if (line.box.zone & ~first.box.zone & (Mark.Noise | Mark.Side | Mark.Hidden)) return true;
  if (opensOtherSection(text) || isCue(text)) return true;
  if (isBounded) return false;
  return (
    line.heading > 0 ||
    (line.isStrong && !isProse(text)) ||
    line.linkShare > 0.6 ||
    isFactLine(text) ||
    isBoilerplate(text)
  );
}

/** The text from a line to the end of its section. */
export function passageFrom(lines: Line[], first: Line): string {
  const container = containerOf(first);
  // A box that is called a description ends where the description does, whatever headings it holds.
  const isBounded =
    (container.marks & Mark.Description) !== 0 || ((container.parent?.marks ?? 0) & Mark.Description) !== 0;
  const passage = [first];
  for (let at = first.at + 1; at < container.end && !endsPassage(lines[at], first, isBounded); at++)
    passage.push(lines[at]);
  while (passage.length > 1 && !isProse(passage.at(-1)!.text) && passage.at(-1)!.box.node.tag !== 'li') passage.pop();
  const texts = passage.map(({ text }) => text.slice(0, -TOGGLE_REACH) + text.slice(-TOGGLE_REACH).replace(TOGGLE, ''));
  return [...new Set(texts)].filter(Boolean).join('\n');
}
