import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { MediaInput, UpdateGameInput } from '../../server/schema.generated.ts';
import { useAction } from '../async.ts';
import { Address, Dialog, Field, Problem, submitting } from '../controls.tsx';
import { language, words } from '../preferences.ts';
import { addGame, deleteGame, type Game, saved, updateGame } from './store.ts';

type TextField = 'title' | 'type' | 'source' | 'description';
type Draft = Record<TextField, string> & { media: MediaInput[] };

const draftOf = (game: Game | null): Draft => ({
  title: game?.title ?? '',
  type: game?.type ?? '',
  source: game?.source ?? '',
  description: game?.description ?? '',
  media: game?.media ?? [],
});

/** Only what was changed is sent, since each field that a person writes is closed to later collecting. */
function changesIn(draft: Draft, original: Draft): UpdateGameInput {
  const changed = Object.entries(draft).filter(
    ([name, value]) => JSON.stringify(value) !== JSON.stringify(original[name as keyof Draft]),
  );
  return Object.fromEntries(changed.map(([name, value]) => [name, value === '' ? null : value]));
}

function MediaRows({ media, onChange }: { media: MediaInput[]; onChange(media: MediaInput[]): void }): VNode {
  const say = words.value;
  return (
    <>
      {media.map((item, at) => (
        <div class="media" key={at}>
          <input
            aria-label={say.mediaKind}
            required
            value={item.kind}
            onInput={({ currentTarget }) => onChange(media.with(at, { ...item, kind: currentTarget.value }))}
          />
          <input
            aria-label={say.address}
            placeholder="https://"
            required
            value={item.url}
            onInput={({ currentTarget }) => onChange(media.with(at, { ...item, url: currentTarget.value }))}
          />
          <Address url={item.url}>{say.open}</Address>
          <button type="button" class="plain" aria-label={say.remove} onClick={() => onChange(media.toSpliced(at, 1))}>
            ×
          </button>
        </div>
      ))}
      <button type="button" onClick={() => onChange([...media, { url: '', kind: 'image' }])}>
        {say.addMedia}
      </button>
    </>
  );
}

function Provenance({ game: { source, uploader, collectedAt } }: { game: Game }): VNode {
  const say = words.value;
  return (
    <dl class="provenance">
      <dt>{say.fields.source}</dt>
      <dd>{source ? <Address url={source} /> : say.noSource}</dd>
      <dt>{say.uploader}</dt>
      <dd>{uploader}</dd>
      <dt>{say.collectedAt}</dt>
      <dd>{new Date(collectedAt).toLocaleString(language.value, { dateStyle: 'medium', timeStyle: 'short' })}</dd>
    </dl>
  );
}

function DeleteDialog({ game, onClose }: { game: Game; onClose(): void }): VNode {
  const say = words.value;
  const deleting = useAction();
  return (
    <Dialog title={say.confirmDelete(game.title)} onClose={onClose}>
      <div class="stack">
        <p class="quiet">{say.deleteHelp}</p>
        <Problem of={deleting.problem} />
        <div class="actions">
          <button onClick={onClose}>{say.cancel}</button>
          <button class="danger" onClick={() => deleting.run(() => deleteGame(game))}>
            {say.delete}
          </button>
        </div>
      </div>
    </Dialog>
  );
}

/** Corrects a game or, given null, adds one. */
export function GameForm({ game }: { game: Game | null }): VNode {
  const say = words.value;
  const draft = useSignal(draftOf(game));
  const isDeleting = useSignal(false);
  const saving = useAction();
  const changes = changesIn(draft.value, draftOf(game));
  const isChanged = Object.keys(changes).length > 0;
  const isSaved = game !== null && game === saved.value;
  const save = (): Promise<void> => saving.run(() => (game === null ? addGame(changes) : updateGame(game, changes)));

  // Saving replaces the form, which would drop the focus.
  const title = useRef<HTMLInputElement>(null);
  useEffect(() => void ((game === null || isSaved) && title.current?.focus()), []);

  const labelOf = (name: keyof Draft): VNode => (
    <>
      {say.fields[name]} {game?.corrected.includes(name) && <span class="tag">{say.corrected}</span>}
    </>
  );
  const bound = (name: TextField): { value: string; onInput(event: Event): void } => ({
    value: draft.value[name],
    onInput: ({ target }) => (draft.value = { ...draft.value, [name]: (target as HTMLInputElement).value }),
  });

  return (
    <div class="body record">
      <h1>{game?.title ?? say.addGame}</h1>
      <form class="stack" onSubmit={submitting(save)}>
        <Field label={labelOf('title')}>
          <input ref={title} required {...bound('title')} />
        </Field>
        <Field label={labelOf('type')}>
          <input {...bound('type')} />
        </Field>
        <Field label={labelOf('description')}>
          <textarea rows={7} {...bound('description')} />
        </Field>
        <Field label={labelOf('source')}>
          <input {...bound('source')} />
        </Field>
        <fieldset class="field">
          <legend>{labelOf('media')}</legend>
          <MediaRows media={draft.value.media} onChange={(media) => (draft.value = { ...draft.value, media })} />
        </fieldset>
        <Problem of={saving.problem} />
        <div class="actions">
          <span role="status">{isSaved && !isChanged && say.saved}</span>
          {game && (
            <button type="button" onClick={() => (isDeleting.value = true)}>
              {say.delete}
            </button>
          )}
          <button class="primary" disabled={!isChanged} aria-busy={saving.isLoading}>
            {say.save}
          </button>
        </div>
      </form>
      {game && <Provenance game={game} />}
      {game && isDeleting.value && <DeleteDialog game={game} onClose={() => (isDeleting.value = false)} />}
    </div>
  );
}
