import { following, isBlank, type Node } from '../../tree/index.ts';
import type { Ontology } from '../ontology/ontology.ts';
import type { Cell } from './table.ts';

const HEADER_CLASS = /head|hdr|(?:^|[\s_-])(?:th|hd|label|lbl|caption)(?:$|[\s_\d-])/i;
const BOLD_STYLE = /font-weight\s*:\s*(?:bold|[6-9]00)/i;
const BOLD_TAG = /^(?:b|strong|h[1-6])$/;
/** Words that head columns on any subject. */
const HEADER_WORD =
  /^(?:#|no\.?|id|(?:\w+ )?(?:name|title|date|time|type|number|code)|year|price|description|status|category|country|city|address|author|size|total|rank|notes?|value|item|序号|编号|.{0,4}(?:名称|日期|时间|类型)|姓名|标题|价格|单位|数量|地址|状态|备注|说明|类别|项目)$/i;

function firstText(cell: Node): Node | null {
  let node = cell.first;
  while (node !== null && (!node.isText || isBlank(node))) node = following(node, cell);
  return node;
}

/** The elements from a cell's first text up to its row. */
function wrappersOf({ node }: Cell): Node[] {
  const wrappers: Node[] = [];
  for (let at = firstText(node)?.parent ?? node; at !== node; at = at.parent!) wrappers.push(at);
  return [...wrappers, node, node.parent!];
}

export function isStressed(cell: Cell): boolean {
  return wrappersOf(cell).some(
    (element) =>
      element.tag === 'th' ||
      BOLD_TAG.test(element.tag) ||
      BOLD_STYLE.test(element.attr('style') ?? '') ||
      HEADER_CLASS.test(element.attr('class') ?? ''),
  );
}

export const isLink = (cell: Cell): boolean => wrappersOf(cell).some(({ tag }) => tag === 'a');
export const isFigure = ({ text }: Cell): boolean => /^(?:[A-Z]{3} )?[^\p{L}\d]{0,3}\d|\d[,/ ] ?\d{4}$/u.test(text);
export const isYear = ({ text }: Cell): boolean => /^(?:19|20)\d\d年?$/.test(text);
export const endsInColon = ({ text }: Cell): boolean => /[:：]$/.test(text);

export const isKeyword = ({ text }: Cell, ontology?: Ontology): boolean =>
  HEADER_WORD.test(text) || (ontology?.namedBy(text).length ?? 0) > 0;
