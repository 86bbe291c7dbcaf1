import { following, isBlank, type Node } from '../../tree/index.ts';
import type { Ontology } from '../ontology/ontology.ts';
import { type Cell, filledCells, GridTooLarge, isBanner, readTable, type Row, type Table } from './table.ts';

/** How many rows below a possible header show what the data looks like. */
const SAMPLE_ROWS = 20;
/** Headers that the markup does not declare are looked for this far down. */
const DEEPEST_HEADER = 4;
const LONGEST_HEADER = 60;
/** The share of cells or rows that makes something the rule. */
const MOST = 0.7;

const HEADER_CLASS = /head|hdr|(?:^|[\s_-])(?:th|hd|label|lbl|caption)(?:$|[\s_\d-])/i;
const BOLD_STYLE = /font-weight\s*:\s*(?:bold|[6-9]00)/i;
const BOLD_TAG = /^(?:b|strong|h[1-6])$/;
/** Words that head columns on any subject. */
const HEADER_WORD =
  /^(?:#|no\.?|id|(?:\w+ )?(?:name|title|date|time|type|number|code)|year|price|description|status|category|country|city|address|author|size|total|rank|notes?|value|item|序号|编号|.{0,4}(?:名称|日期|时间|类型)|姓名|标题|价格|单位|数量|地址|状态|备注|说明|类别|项目)$/i;

const share = <T>(items: T[], test: (item: T) => boolean): number =>
  items.length === 0 ? 0 : items.filter(test).length / items.length;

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

function isStressed(cell: Cell): boolean {
  return wrappersOf(cell).some(
    (element) =>
      element.tag === 'th' ||
      BOLD_TAG.test(element.tag) ||
      BOLD_STYLE.test(element.attr('style') ?? '') ||
      HEADER_CLASS.test(element.attr('class') ?? ''),
  );
}

const isLink = (cell: Cell): boolean => wrappersOf(cell).some(({ tag }) => tag === 'a');
const isFigure = ({ text }: Cell): boolean => /^[^\p{L}\d]{0,3}\d|\d[,/ ] ?\d{4}$/u.test(text);
const isYear = ({ text }: Cell): boolean => /^(?:19|20)\d\d年?$/.test(text);
const endsInColon = ({ text }: Cell): boolean => /[:：]$/.test(text);

const isKeyword = ({ text }: Cell, ontology?: Ontology): boolean =>
  HEADER_WORD.test(text) || (ontology?.namedBy(text).length ?? 0) > 0;

/** The styling that the markup gives a row. */
function lookOf(row: Row): string {
  const { node } = filledCells(row).at(-1)!;
  return [node, node.parent!].flatMap((each) => ['class', 'bgcolor', 'style'].map((name) => each.attr(name))).join();
}

/** Above 0 when a cell stands apart from the column below it, and below 0 when it is more of the same. */
function contrast(cell: Cell, below: Cell[], ontology?: Ontology): number {
  if (isKeyword(cell, ontology)) return 1;
  if (cell.text.length > LONGEST_HEADER || endsInColon(cell) || ontology?.recognises(cell.text)) return -1;
  if (share(below, isFigure) >= MOST) return !isFigure(cell) || (isYear(cell) && !below.some(isYear)) ? 1 : -1;
  if (below.some(({ text }) => text === cell.text)) return -1;
  if (below.length > 1 && below.every(isLink)) return isLink(cell) ? -0.5 : 0.5;
  return 0;
}

/** Whether a row of `td` cells names the columns of the rows below it. */
function readsAsHeader(row: Row, body: Row[], ontology?: Ontology): boolean {
  const cells = filledCells(row);
  const data = body.filter((each) => filledCells(each).length > 0 && !isBanner(each));
  if (cells.length === 0 || data.length === 0) return false;
  const contrasts = cells.map((cell) => {
    const below = filledCells(data.map((each) => each[cell.column])).filter((other) => other !== cell);
    return contrast(cell, below, ontology);
  });
  const lean = contrasts.reduce((sum, each) => sum + each) / cells.length;

  const isAllStressed = (each: Row): boolean => share(filledCells(each), isStressed) >= MOST;
  if (isAllStressed(row) && share(data, isAllStressed) < 1 / 2) return lean > -1 / 2;
  const look = lookOf(row);
  if (data.length > 2 && data.every((each) => lookOf(each) !== look)) return lean > 0;
  return lean >= 1 / 4 && !contrasts.includes(-1);
}

/** A row of `th`, though empty cells such as the corner may be `td`. */
function isDeclaredHeader(row: Row): boolean {
  const cells = filledCells(row);
  if (row.every((cell) => cell === null || cell.node.tag === 'th')) return true;
  // A lone `th` that starts a row of empty cells heads that row.
  const headsItsRow = cells.length === 1 && cells[0].column === 0;
  return cells.length > 0 && !headsItsRow && cells.every(({ node }) => node.tag === 'th');
}

const isTitleOrGap = (row: Row): boolean => isBanner(row) || filledCells(row).length === 0;

/** Whether `row` splits a heading that spans several columns of the row above. */
const subdivides = (above: Row, row: Row): boolean =>
  row.some((cell, x) => x > 0 && above[x]?.text && above[x] === above[x - 1] && cell !== row[x - 1]);

/** Whether labels run down the first column. */
export function hasSideHeaders(rows: Row[], ontology?: Ontology): boolean {
  const sample = rows.filter((row) => !isTitleOrGap(row)).slice(0, SAMPLE_ROWS);
  const labels = filledCells(sample.map(([first]) => first));
  const values = sample.flatMap((row) => filledCells(row.slice(1, 2)));
  if (values.length === 0 || labels.length < sample.length * MOST) return false;
  const marks = [isStressed, endsInColon, (cell: Cell): boolean => isKeyword(cell, ontology)];
  return marks.some((isMarked) => share(labels, isMarked) >= MOST && share(values, isMarked) < 1 / 2);
}

function declaredRows({ rows, headRows }: Table): number {
  let count = headRows;
  if (count === 0) while (count < rows.length && isDeclaredHeader(rows[count])) count++;
  // A table set wholly in `th` still has data.
  if (headRows === 0 && count === rows.length && count > 2) return 1;
  // A banner under the column names opens the first section of the data.
  const lastNames = rows.slice(0, count).findLastIndex((row) => !isBanner(row));
  return headRows > 0 || lastNames < 0 ? count : lastNames + 1;
}

/** The number of leading rows that name the columns, with any title rows above them. */
export function countHeaderRows(table: Table, ontology?: Ontology): number {
  const { rows } = table;
  const declared = declaredRows(table);
  if (!rows.slice(0, declared).every(isTitleOrGap)) return declared;

  function namesColumns(y: number): boolean {
    const dataStart = y + 1 < rows.length && subdivides(rows[y], rows[y + 1]) ? y + 2 : y + 1;
    return (
      isDeclaredHeader(rows[y]) || readsAsHeader(rows[y], rows.slice(dataStart, dataStart + SAMPLE_ROWS), ontology)
    );
  }
  const first = rows.slice(0, DEEPEST_HEADER).findIndex((row) => !isTitleOrGap(row));
  if (first < 0) return declared;
  if (!namesColumns(first)) {
    // A few group names may stand over a row that is declared to be the header.
    const isOverHeader = rows.length > first + 2 && isDeclaredHeader(rows[first + 1]) && !isBanner(rows[first + 1]);
    return isOverHeader && filledCells(rows[first]).length < filledCells(rows[first + 1]).length ? first + 2 : declared;
  }
  const isStressedRow = share(filledCells(rows[first]), isStressed) >= MOST;
  if (!isStressedRow && hasSideHeaders(rows, ontology) && rows[first][0]?.text) return declared;

  let count = first + 1;
  const continues = (y: number): boolean => subdivides(rows[y - 1], rows[y]) || isDeclaredHeader(rows[y]);
  while (count < Math.min(rows.length, DEEPEST_HEADER) && !isTitleOrGap(rows[count])) {
    if (!continues(count) || !namesColumns(count)) break;
    count++;
  }
  return count;
}

/** The `tr` elements of a table's header, judged from its first rows alone. A table too large to lay out has none. */
export function headerElements(node: Node): Set<Node> {
  try {
    const table = readTable(node, DEEPEST_HEADER + SAMPLE_ROWS);
    const cells = table?.rows.slice(0, countHeaderRows(table)).flatMap(filledCells) ?? [];
    return new Set(cells.map((cell) => cell.node.parent!));
  } catch (error) {
    if (error instanceof GridTooLarge) return new Set();
    throw error;
  }
}
