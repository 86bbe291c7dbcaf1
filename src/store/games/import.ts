import { StoreError } from '../store-error.ts';
import { checkFields, type ImportedGame } from './check.ts';
import { correct, type Game, LOCAL_UPLOADER, newGame, refresh, sourceKey } from './game.ts';
import type { GameRows } from './rows.ts';

export type Outcome = 'added' | 'updated' | 'unchanged';

/** What became of a row: an outcome, or why it was left out. */
export type ImportResult = Outcome | StoreError;

const completed = (row: ImportedGame): Game => ({
  ...newGame(checkFields(row), row.uploader ?? LOCAL_UPLOADER),
  ...row,
});

/** The stored game after a row with its id. A row at the stored version was edited in the file, by a person. */
function merged(stored: Game, row: ImportedGame): Game {
  const { version = stored.version } = row;
  // A copy in another database counts its own versions, and knows nothing of the corrections made here.
  const missesCorrection = stored.corrected.some((field) => row.corrected?.includes(field) === false);
  if (missesCorrection && version >= stored.version) return refresh(stored, row, row.corrected);
  if (version > stored.version) return { ...stored, ...row };
  if (version === stored.version) return correct(stored, row);
  if (correct(stored, row) === stored) return stored;
  throw new StoreError('stale-version', `The game ${stored.id} has changed since this export, and is kept as it is.`);
}

async function importOne(rows: GameRows, row: ImportedGame, game: Game): Promise<Outcome> {
  const sameId = await rows.find('id', game.id);
  const stored = sameId ?? (game.source === null ? undefined : await rows.find('source_key', sourceKey(game.source)));
  if (stored === undefined) {
    await rows.insert([game]);
    return 'added';
  }
  const after = sameId ? merged(stored, row) : refresh(stored, row, game.corrected);
  if (after === stored) return 'unchanged';
  await rows.replace(stored, after);
  return 'updated';
}

/** Games that are new go in with one statement. Those that meet a stored game, or an earlier row, go one by one. */
export async function importBatch(rows: GameRows, batch: ImportedGame[]): Promise<ImportResult[]> {
  const games = batch.map(completed);
  const ids = games.map(({ id }) => id);
  const keys = games.map(({ source }) => (source === null ? [] : [sourceKey(source)]));
  const taken = await rows.taken(ids, keys.flat());
  const isNew = games.map(({ id }, at) => {
    const marks = [id, ...keys[at]];
    const isFree = !marks.some((mark) => taken.has(mark));
    for (const mark of marks) taken.add(mark);
    return isFree;
  });
  await rows.insert(games.filter((_game, at) => isNew[at]));

  const results: ImportResult[] = [];
  for (const [at, game] of games.entries()) {
    try {
      results.push(isNew[at] ? 'added' : await importOne(rows, batch[at], game));
    } catch (error) {
      if (!(error instanceof StoreError)) throw error;
      results.push(error);
    }
  }
  return results;
}
