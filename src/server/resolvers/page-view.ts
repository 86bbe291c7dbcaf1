// The whole selection under `page` becomes one weboql query, so that a worker answers it in one trip.
import { assertObjectType, type FieldNode, getArgumentValues, getNamedType, type GraphQLResolveInfo } from 'graphql';
import { collectSubfields } from 'graphql/execution/collectFields.js';
import { Refusal } from '../errors.ts';
import type * as Schema from '../schema.generated.ts';
import { pageSize } from './arguments.ts';
import type { Answers } from './models.ts';

interface Place<Arguments> {
  /** The variable that holds the page or element. */
  node: string;
  args: Arguments;
  /** The parameter that stands for a value. No value from a request is written into the query. */
  bind(value: unknown): string;
  /** A select that gives the field's own selection for each of these elements. */
  select(elements: string): string;
}

type Translations<Type> = Record<Exclude<keyof Type, '__typename'>, (place: Place<never>) => string>;

const shared = {
  url: ({ node }: Place<unknown>) => `${node}.url`,
  text: ({ node }: Place<unknown>) => `${node}.text`,
  one: ({ node, args, bind, select }: Place<Schema.PageOneArgs>) =>
    `first(${select(`${node}.one(${bind(args.selector)})`)})`,
  all({ node, args: { selector, first }, bind, select }: Place<Schema.PageAllArgs>) {
    if ((first ?? 0) < 0) throw new Refusal('invalid', '"first" cannot be negative.');
    const limit = typeof first === 'number' ? ` limit ${bind(first)}` : '';
    return `(${select(`${node}.all(${bind(selector)})`)}${limit})`;
  },
};

const CONTENT_STEPS: Record<Schema.ContentFormat, string> = { text: 'text', markdown: 'markdown()', html: 'html' };

const PAGE_FIELDS: Translations<Schema.Page> = {
  ...shared,
  kind: () => 'page.kind()',
  title: () => 'page.title()',
  intro: () => 'page.intro()',
  genre: () => 'page.genre()',
  meta: () => 'page.meta()',
  media: ({ args, bind }: Place<Schema.PageMediaArgs>) => `page.media().slice(0, ${bind(pageSize(args.first))})`,
  content: ({ args, bind }: Place<Schema.PageContentArgs>) =>
    `page.content({method: ${bind(args.method ?? 'auto')}}).${CONTENT_STEPS[args.format ?? 'text']}`,
};

const ELEMENT_FIELDS: Translations<Schema.Element> = {
  ...shared,
  tag: ({ node }) => `${node}.tag`,
  html: ({ node }) => `${node}.html`,
  path: ({ node }) => `${node}.path`,
  markdown: ({ node }) => `${node}.markdown()`,
  attributes: ({ node }) => `${node}.attrs`,
  attr: ({ node, args, bind }: Place<Schema.ElementAttrArgs>) => `${node}.attr(${bind(args.name)})`,
};

const TRANSLATIONS: Record<string, Translations<Answers>> = { Page: PAGE_FIELDS, Element: ELEMENT_FIELDS };

export function viewQuery(info: GraphQLResolveInfo): { query: string; params: string } {
  const { schema, fragments, variableValues } = info;
  const params: Record<string, unknown> = {};
  let count = 0;
  const bind = (value: unknown): string => {
    params[`p${++count}`] = value;
    return `$p${count}`;
  };

  function recordFor(node: string, typeName: string, parents: readonly FieldNode[]): string {
    const type = assertObjectType(schema.getType(typeName));
    const members = [...collectSubfields(schema, fragments, variableValues, type, parents)].flatMap(([key, nodes]) => {
      const field = type.getFields()[nodes[0].name.value];
      if (field === undefined) return [];
      const select = (elements: string): string => {
        const inner = `e${++count}`;
        return `select ${recordFor(inner, getNamedType(field.type).name, nodes)} from ${inner} in ${elements}`;
      };
      const args = getArgumentValues(field, nodes[0], variableValues) as never;
      return `${JSON.stringify(key)}: ${TRANSLATIONS[typeName][field.name]({ node, args, bind, select })}`;
    });
    return `{${members.join(', ')}}`;
  }

  return { query: recordFor('page', 'Page', info.fieldNodes), params: JSON.stringify(params) };
}

const answered = (answers: Answers, _args: unknown, _context: unknown, { path }: GraphQLResolveInfo): unknown =>
  answers[path.key];

const resolversFor = (fields: object): object =>
  Object.fromEntries(Object.keys(fields).map((name) => [name, answered]));

export const viewResolvers: Pick<Schema.Resolvers, 'Page' | 'Element'> = {
  Page: resolversFor(PAGE_FIELDS),
  Element: resolversFor(ELEMENT_FIELDS),
};
