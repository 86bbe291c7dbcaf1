import { decodeHTML } from 'entities/decode';
import { collapseSpaces, type Node, parsePage, textOf } from '../../tree/index.ts';
import { perNode } from '../per-node.ts';
import { type Data, type DataRecord, isDataRecord } from '../typed/literal.ts';
import { jsonld } from './jsonld.ts';
import { microdata } from './microdata.ts';

export const listOf = (data: Data | undefined): Data[] => (Array.isArray(data) ? data : data ? [data] : []);

/** What a page describes in JSON-LD and microdata, with the main entity of each. */
export const thingsOf = perNode((root): DataRecord[] =>
  [...jsonld(root), ...microdata(root)].flatMap((item) => [item, ...listOf(item.mainEntity).filter(isDataRecord)]),
);

export const hasType = (thing: DataRecord, types: RegExp): boolean =>
  listOf(thing['@type']).some((type) => typeof type === 'string' && types.test(type));

export const thingsOfType = (root: Node, types: RegExp): DataRecord[] =>
  thingsOf(root).filter((thing) => hasType(thing, types));

/** Sites put HTML, and its escapes, where plain text belongs. */
export function plainText(written: string): string {
  const decoded = written.includes('&') ? decodeHTML(written) : written;
  if (/<(?:\/[a-z]+|br ?\/?)>/i.test(decoded)) return textOf(parsePage(decoded));
  return decoded.split('\n').map(collapseSpaces).filter(Boolean).join('\n');
}

/** The texts in a property, which may hold text, things, references to things, or a list of these. */
export function textsOf(root: Node, data: Data | undefined, key: 'name' | 'url' = 'name'): string[] {
  return listOf(data).flatMap((item) => {
    const thing = isDataRecord(item) && !(key in item) ? (thingsById(root).get(item['@id']) ?? item) : item;
    const [text] = isDataRecord(thing) ? listOf(thing[key] ?? thing.contentUrl ?? thing['@value']) : [thing];
    if (typeof text !== 'string') return [];
    return (key === 'url' ? text.trim() : plainText(text)) || [];
  });
}

const thingsById = perNode(
  (root) =>
    new Map(thingsOf(root).flatMap((thing) => (thing['@id'] ? [[thing['@id'], thing] as const] : []))) as Map<
      Data,
      DataRecord
    >,
);
