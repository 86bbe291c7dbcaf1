import { computed, signal, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type * as Schema from '../../server/schema.generated.ts';
import { resource, settled, useAction } from '../async.ts';
import { Empty, Pending, Problem } from '../controls.tsx';
import { words } from '../preferences.ts';
import { isEdited } from './edits.ts';
import { GameForm } from './game-form.tsx';
import { chosen, type Filter, listGames, refreshes } from './store.ts';

const filter = signal<Filter>({ search: '', type: '', uploader: '' });
const askedFilter = settled(filter);
const isFiltered = computed(() => Object.values(askedFilter.value).some((value) => value.trim() !== ''));

const listing = resource((abort) => (refreshes.value === 0 ? null : listGames(askedFilter.value, null, abort)));

function FilterField({ name, label }: { name: keyof Filter; label: string }): VNode {
  const games = listing.value.value?.nodes ?? [];
  const suggestions = name === 'search' ? [] : [...new Set(games.flatMap((game) => game[name] ?? []))];
  return (
    <>
      <input
        type="search"
        name={name}
        list={`${name}-suggestions`}
        autocomplete="off"
        aria-label={label}
        placeholder={label}
        value={filter.value[name]}
        onInput={({ currentTarget }) => (filter.value = { ...filter.value, [name]: currentTarget.value })}
      />
      <datalist id={`${name}-suggestions`}>
        {suggestions.map((value) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </>
  );
}

const Unsaved = ({ game }: { game: Schema.Game | null }): VNode | null =>
  isEdited(game) ? (
    <>
      {' '}
      <span class="tag">{words.value.unsaved}</span>
    </>
  ) : null;

function List({ first }: { first: Schema.GameConnection }): VNode {
  const say = words.value;
  const later = useSignal({ first, pages: [] as Schema.GameConnection[] });
  const extending = useAction();
  const pages = later.value.first === first ? later.value.pages : [];
  const { hasNextPage, endCursor } = (pages.at(-1) ?? first).pageInfo;
  async function extend(): Promise<void> {
    later.value = { first, pages: [...pages, await listGames(askedFilter.value, endCursor)] };
  }
  const chosenId = chosen.value === 'new' ? null : chosen.value?.id;

  if (first.totalCount === 0) return <Empty>{isFiltered.value ? say.noMatches : say.noGames}</Empty>;
  return (
    <div class="body">
      <ul class="choices">
        {[first, ...pages]
          .flatMap(({ nodes }) => nodes)
          .map((game) => (
            <li key={game.id}>
              <button aria-current={game.id === chosenId} onClick={() => (chosen.value = game)}>
                <strong>
                  {game.title}
                  <Unsaved game={game} />
                </strong>
                <small>{[game.type, game.description].filter(Boolean).join(' · ')}</small>
              </button>
            </li>
          ))}
      </ul>
      <Problem of={extending.problem} />
      {hasNextPage && (
        <button class="more" aria-busy={extending.isLoading} onClick={() => extending.run(extend)}>
          {say.more}
        </button>
      )}
    </div>
  );
}

export function Games(): VNode {
  const say = words.value;
  // A crawl may have added games since the last visit.
  useEffect(() => void refreshes.value++, []);
  const first = listing.value.value;
  const game = chosen.value === 'new' ? null : chosen.value;
  return (
    <main class="games">
      <section class="pane" aria-label={say.games} aria-busy={listing.value.isLoading}>
        <header>
          <h2>
            {say.games} <small role="status">{first && say.gameCount(first.totalCount)}</small>
          </h2>
          <button onClick={() => (chosen.value = 'new')}>
            {say.addGame}
            <Unsaved game={null} />
          </button>
        </header>
        <search>
          <FilterField name="search" label={say.search} />
          <FilterField name="type" label={say.fields.type} />
          <FilterField name="uploader" label={say.uploader} />
        </search>
        {first === undefined ? <Pending on={listing.value} /> : <List first={first} />}
      </section>
      <section class="pane">
        {chosen.value === null ? (
          <Empty>{say.chooseGame}</Empty>
        ) : (
          <GameForm key={`${game?.id} ${game?.version}`} game={game} />
        )}
      </section>
    </main>
  );
}
