import type { Json } from '../language/index.ts';
import { type Collection, type Collections, keyOf, type PutTally } from '../store/index.ts';

/** Each commit waits for the disk, so rows are gathered until there are this many, or they are this old. */
const BATCH = { rows: 1000, milliseconds: 1000 };

/** Stores the rows of a run as they come. */
export class CollectionWriter {
  readonly tally: PutTally = { added: 0, replaced: 0 };
  private readonly waiting: Json[] = [];
  private lastCommit = performance.now();

  constructor(
    private readonly collections: Collections,
    private readonly collection: Collection,
  ) {}

  /** Gives the reason if some rows were left out. */
  async write(rows: Json[]): Promise<string | null> {
    const { key } = this.collection;
    let keyless = 0;
    for (const row of rows) {
      if (key.length > 0 && keyOf(row, key) === null) keyless++;
      else if (this.waiting.push(row) === BATCH.rows) await this.flush();
    }
    if (performance.now() - this.lastCommit > BATCH.milliseconds) await this.flush();
    if (keyless === 0) return null;
    return `Left out ${keyless} ${keyless === 1 ? 'row' : 'rows'} with no value for the key ${key.join(', ')}.`;
  }

  async flush(): Promise<void> {
    if (this.waiting.length === 0) return;
    const { added, replaced } = await this.collections.put(this.collection.name, this.waiting.splice(0));
    this.tally.added += added;
    this.tally.replaced += replaced;
    this.lastCommit = performance.now();
  }
}
