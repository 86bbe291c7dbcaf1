import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { MediaInput } from '../../server/schema.generated.ts';
import { useAction } from '../async.ts';
import { Address, Dialog, Field, Problem, submitting } from '../controls.tsx';
import { language, words } from '../preferences.ts';
import { discard, type Draft, draftOf, edit, isEdited, saveEdits, type TextField } from './edits.ts';
import { addGame, deleteGame, type Game, saved, updateGame } from './store.ts';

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
  const draft = draftOf(game);
  const isDeleting = useSignal(false);
  const saving = useAction();
  const isChanged = isEdited(game);
  const isSaved = game !== null && game === saved.value;
  const save = (): Promise<void> =>
    saving.run(() => saveEdits(game, (changes) => (game === null ? addGame(changes) : updateGame(game, changes))));

  // Saving replaces the form, which would drop the focus.
  const title = useRef<HTMLInputElement>(null);
  useEffect(() => void ((game === null || isSaved) && title.current?.focus()), []);

  const labelOf = (name: keyof Draft): VNode => (
    <>
      {say.fields[name]} {game?.corrected.includes(name) && <span class="tag">{say.corrected}</span>}
    </>
  );
  const bound = (name: TextField): { value: string; onInput(event: Event): void } => ({
    value: draft[name],
    onInput: ({ target }) => edit(game, { [name]: (target as HTMLInputElement).value }),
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
          <MediaRows media={draft.media} onChange={(media) => edit(game, { media })} />
        </fieldset>
        <Problem of={saving.problem} />
        <div class="actions">
          <span role="status">{isSaved && !isChanged && say.saved}</span>
          {isChanged && (
            <button type="button" onClick={() => discard(game)}>
              {say.discard}
            </button>
          )}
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
