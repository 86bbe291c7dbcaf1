import { type Expression, expressionBuilder, type Selectable, type SelectQueryBuilder, type SqlBool } from 'kysely';
import type { Dialect, Term } from '../dialect.ts';
import { type Edge, fromCursor, type PageRequest, type Slice, sliceOf, toCursor } from '../paging.ts';
import type { Connection, GamesTable, Tables } from '../tables.ts';
import { storable } from '../values.ts';
import type { Game } from './game.ts';
import { fromRow } from './rows.ts';
import { inTitle, searchTerms } from './terms.ts';

export interface GameFilter {
  search?: string | null;
  type?: string | null;
  uploader?: string | null;
}

export interface Source {
  db: Connection;
  search: Dialect['search'];
}

/** A stretch of a listing. A search has two: the games whose title matches, and then the others. */
interface Part {
  name: string;
  read(after: number | undefined, limit: number): Promise<Selectable<GamesTable>[]>;
}

/** `games` and `game_counts` both have these columns. */
function conditionOf({ type, uploader }: GameFilter): Expression<SqlBool> {
  const row = expressionBuilder<Tables, 'game_counts'>();
  return row.and([
    ...(typeof type === 'string' ? [row('type', '=', storable(type)), row('type', '!=', '')] : []),
    ...(typeof uploader === 'string' ? [row('uploader', '=', storable(uploader))] : []),
  ]);
}

function inOrder({ db }: Source, filter: GameFilter, order: 'asc' | 'desc'): Part {
  return {
    name: order,
    read: (after, limit) =>
      db
        .selectFrom('games')
        .selectAll()
        .where(conditionOf(filter))
        .$if(after !== undefined, (query) => query.where('seq', order === 'asc' ? '>' : '<', after!))
        .orderBy('seq', order)
        .limit(limit)
        .execute(),
  };
}

type Matches = SelectQueryBuilder<{ found: { seq: number }; games: Selectable<GamesTable> }, 'found' | 'games', object>;

/** Starts from the matches, so that its cost follows their number and not that of all games. */
function matchesOf({ db, search }: Source, filter: GameFilter, wanted: Term[], unless: Term[] = []): Matches {
  return db
    .selectFrom(search.matching(wanted, unless).as('found'))
    .crossJoin(search.lookUp.as('games'))
    .whereRef('games.seq', '=', 'found.seq')
    .where(conditionOf(filter)) as unknown as Matches;
}

function partsOf(source: Source, filter: GameFilter): Part[] {
  if (!filter.search?.trim()) return [inOrder(source, filter, 'desc')];
  const terms = searchTerms(filter.search);
  if (terms.length === 0) return [];
  const matching = (name: string, wanted: Term[], unless: Term[]): Part => ({
    name,
    read: (after, limit) =>
      matchesOf(source, filter, wanted, unless)
        .selectAll('games')
        .$if(after !== undefined, (query) => query.where('found.seq', '<', after!))
        .orderBy('found.seq', 'desc')
        .limit(limit)
        .execute(),
  });
  return [matching('title', inTitle(terms), []), matching('text', terms, inTitle(terms))];
}

async function readParts(parts: Part[], { first, after }: PageRequest): Promise<Slice<Game>> {
  const names = parts.map(({ name }) => name);
  const start = after ? fromCursor(after, names) : undefined;
  const edges: Edge<Game>[] = [];
  for (const [at, { name, read }] of parts.slice(start?.list).entries()) {
    const rows = await read(at === 0 ? start?.place : undefined, first + 1 - edges.length);
    edges.push(...rows.map((row) => ({ cursor: toCursor(name, row.seq), node: fromRow(row) })));
    if (edges.length > first) break;
  }
  return sliceOf(edges, first);
}

export const listGames = (source: Source, filter: GameFilter, page: PageRequest): Promise<Slice<Game>> =>
  readParts(partsOf(source, filter), page);

export const listOldestFirst = (source: Source, page: PageRequest): Promise<Slice<Game>> =>
  readParts([inOrder(source, {}, 'asc')], page);

export async function countGames(source: Source, filter: GameFilter): Promise<number> {
  if (!filter.search?.trim()) {
    const { total } = await source.db
      .selectFrom('game_counts')
      .select((row) => row.fn.sum<number | null>('games').as('total'))
      .where(conditionOf(filter))
      .executeTakeFirstOrThrow();
    return total ?? 0;
  }
  const terms = searchTerms(filter.search);
  if (terms.length === 0) return 0;
  const isFiltered = typeof (filter.type ?? filter.uploader) === 'string';
  const { db, search } = source;
  // Without a filter, the index alone can be counted.
  const matches = isFiltered
    ? matchesOf(source, filter, terms)
    : (db.selectFrom(search.matching(terms, []).as('found')) as unknown as Matches);
  const { total } = await matches.select((row) => row.fn.countAll<number>().as('total')).executeTakeFirstOrThrow();
  return total;
}
