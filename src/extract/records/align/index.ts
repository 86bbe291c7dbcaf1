import type { Node } from '../../../tree/index.ts';
import { type Column, type TextRecord, toRecords } from '../../ontology/columns.ts';
import type { Ontology } from '../../ontology/ontology.ts';
import { cellLabels } from '../../tables/rows.ts';
import { GridTooLarge, readTable } from '../../tables/table.ts';
import { type Field, fieldsOf, firstPiece } from './fields.ts';
import { attachLabels } from './labels.ts';
import { namesOf } from './names.ts';
import { type Piece, piecesOf } from './pieces.ts';
import { placesIn } from './places.ts';

/** Nodes with nothing in common would need a field for every value, and so many nulls for each. */
const MAX_NULLS = 5_000_000;

/** The header of each cell, when the records are rows of a table. */
function headersFor(record: Node): Map<Node, string | null> {
  const table = record.tag === 'tr' && record.parent?.parent ? readTable(record.parent.parent) : null;
  return table === null ? new Map() : cellLabels(table);
}

function headerOf({ place }: Piece, headers: Map<Node, string | null>): string | null {
  let cell = place;
  while (cell.parent?.parent) cell = cell.parent;
  return headers.get(cell.element) ?? null;
}

/** A card often links to one place from its picture, its title and a button. These fields add no address. */
function repeatedAddresses(fields: Field[], names: string[]): Set<Field> {
  const seen = new Set<string>();
  function addsAddress(field: Field): boolean {
    const before = seen.size;
    for (const [record, pieces] of field) for (const { value } of pieces) seen.add(`${record} ${value}`);
    return seen.size > before;
  }
  const main = fields[names.indexOf('url')];
  const addresses = fields.filter((field) => firstPiece(field).sort !== 'text');
  const inTurn = addresses.toSorted((a, b) => Number(b === main) - Number(a === main) || b.size - a.size);
  return new Set(inTurn.filter((field) => !addsAddress(field)));
}

/** One record for each node, all with the same fields. A null gives a record of nulls. */
export function align(nodes: (Node | null)[], ontology?: Ontology): TextRecord[] {
  const present = nodes.filter((node) => node !== null);
  if (present.length === 0) return nodes.map(() => ({}));
  const places = placesIn(present).values();
  const records = attachLabels(nodes.map((node) => (node === null ? [] : piecesOf(node, places.next().value!))));
  const fields = fieldsOf(records);
  if (fields.reduce((nulls, field) => nulls + nodes.length - field.size, 0) > MAX_NULLS) {
    const size = `${nodes.length} nodes would need ${fields.length} fields, nearly all null`;
    throw new GridTooLarge(`The nodes are too unlike to align: ${size}.`);
  }

  const headers = headersFor(present[0]);
  const names = namesOf(fields);
  const columns = fields.map((field, at): Column => {
    const first = firstPiece(field);
    const header = first.sort === 'text' && headers.size > 0 ? headerOf(first, headers) : null;
    return {
      label: first.label ?? header,
      fallback: names[at],
      values: nodes.map(
        (_node, record) =>
          field
            .get(record)
            ?.map(({ value }) => value)
            .join('\n') ?? null,
      ),
    };
  });
  const repeats = repeatedAddresses(fields, names);
  const kept = columns.filter((_column, at) => !repeats.has(fields[at]));
  return toRecords(kept, nodes.length, ontology);
}
