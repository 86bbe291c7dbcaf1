import type { Capabilities, Json, Query } from '../../language/index.ts';
import type { Node } from '../../tree/index.ts';
import { capabilities } from './ask-server.ts';
import type { Browsed, JobLimits } from './job.ts';
import { pageFor } from './page-cache.ts';

/** The query needs pages that the server has yet to fetch. */
export class PagesWanted extends Error {
  constructor(readonly addresses: string[]) {
    super('The query waits for pages.');
  }
}

export interface Setting {
  params: Record<string, Json>;
  browsed: Browsed;
  limits: JobLimits;
}

/** A new one each time, so that what waits for it can be freed. */
const never = (): Promise<never> => new Promise(() => {});

/**
 * Runs a waiting query as far as the pages in hand take it. A worker never waits for a site, which would let a few
 * slow sites hold all of them: the server fetches what is wanted, and sends the job again.
 */
export function runWithPagesInHand(
  query: Query,
  page: Node | null,
  { params, browsed, limits }: Setting,
): Promise<Json> {
  return new Promise((resolve, reject) => {
    const wanted = new Set<string>();
    const inHand: Capabilities = {
      async browse(written, from) {
        const address = (URL.parse(written, from?.markup.page.base ?? undefined)?.href ?? written).split('#', 1)[0];
        const known = browsed.get(address);
        if (known !== undefined) return known && pageFor(known, limits);
        // Rows that go on side by side ask before the next turn of the event loop, and are fetched together.
        if (wanted.size === 0) setImmediate(() => reject(new PagesWanted([...wanted])));
        wanted.add(address);
        return never();
      },
      // A run that has been given up must not wake again, with nobody keeping its time.
      collection: (name) => capabilities.collection!(name).then((rows) => (wanted.size > 0 ? never() : rows)),
    };
    // The server counts the pages of a whole request.
    query.runAsync(page, { params, capabilities: inHand, maxPages: Infinity }).then(resolve, reject);
  });
}
