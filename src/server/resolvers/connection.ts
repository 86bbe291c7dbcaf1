import type { Edge, PageRequest, Slice } from '../../store/index.ts';
import type { PageInfo } from '../schema.generated.ts';
import { pageSize } from './arguments.ts';
import type { Listing } from './models.ts';

export function listing<Item>(
  { first, after }: { first?: number | null; after?: string | null },
  read: (page: PageRequest) => Promise<Slice<Item>>,
  count: () => Promise<number>,
): Listing<Item> {
  const page = { first: pageSize(first), after };
  let slice: Promise<Slice<Item>> | undefined;
  return { slice: () => (slice ??= read(page)), count, hasPreviousPage: Boolean(after) };
}

/** The fields of any Relay connection. */
export const connection = {
  edges: async <Item>({ slice }: Listing<Item>): Promise<Edge<Item>[]> => (await slice()).edges,
  nodes: async <Item>({ slice }: Listing<Item>): Promise<Item[]> => (await slice()).edges.map(({ node }) => node),
  totalCount: ({ count }: Listing<unknown>): Promise<number> => count(),
  async pageInfo({ slice, hasPreviousPage }: Listing<unknown>): Promise<PageInfo> {
    const { edges, hasNextPage } = await slice();
    return { hasNextPage, hasPreviousPage, startCursor: edges.at(0)?.cursor, endCursor: edges.at(-1)?.cursor };
  },
};
