// What has been typed into each game's form and not saved. It outlasts the form, so turning to another loses nothing.
import { signal } from '@preact/signals';
import type { Game, MediaInput, UpdateGameInput } from '../../server/schema.generated.ts';

export type TextField = 'title' | 'type' | 'source' | 'description';
export type Draft = Record<TextField, string> & { media: MediaInput[] };
type Edits = Partial<Draft>;

/** By the game's id. Only fields that differ from the stored ones are kept. */
const unsaved = signal<Record<string, Edits>>({});

/** No id is empty, so that stands for the game that is being added. */
const keyOf = (game: Game | null): string => `id:${game?.id ?? ''}`;

const editsOf = (game: Game | null): Edits => unsaved.value[keyOf(game)] ?? {};

const storedOf = (game: Game | null): Draft => ({
  title: game?.title ?? '',
  type: game?.type ?? '',
  source: game?.source ?? '',
  description: game?.description ?? '',
  media: game?.media ?? [],
});

function differing(edits: Edits, from: Edits): Edits {
  const differs = ([name, value]: [string, unknown]): boolean =>
    JSON.stringify(value) !== JSON.stringify(from[name as keyof Draft]);
  return Object.fromEntries(Object.entries(edits).filter(differs));
}

const isEmpty = (edits: Edits): boolean => Object.keys(edits).length === 0;

export const draftOf = (game: Game | null): Draft => ({ ...storedOf(game), ...editsOf(game) });

export const isEdited = (game: Game | null): boolean => !isEmpty(editsOf(game));

export function edit(game: Game | null, edits: Edits): void {
  unsaved.value = { ...unsaved.value, [keyOf(game)]: differing({ ...editsOf(game), ...edits }, storedOf(game)) };
}

export function discard(game: Game | null): void {
  unsaved.value = { ...unsaved.value, [keyOf(game)]: {} };
}

/** Only what was changed is sent, since each field that a person writes is closed to later collecting. */
export async function saveEdits(game: Game | null, send: (input: UpdateGameInput) => Promise<Game>): Promise<void> {
  const sent = editsOf(game);
  const saved = await send(Object.fromEntries(Object.entries(sent).map(([name, value]) => [name, value || null])));
  const typedMeanwhile = differing(editsOf(game), sent);
  discard(game);
  edit(saved, typedMeanwhile);
}

addEventListener('beforeunload', (event) => {
  if (!Object.values(unsaved.value).every(isEmpty)) event.preventDefault();
});
