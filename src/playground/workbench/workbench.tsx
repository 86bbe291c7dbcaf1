import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import type * as Schema from '../../server/schema.generated.ts';
import { ask } from '../api.ts';
import { resource, useAction } from '../async.ts';
import { Address, Dialog, Problem, Switch } from '../controls.tsx';
import { collect } from '../games/store.ts';
import { words } from '../preferences.ts';
import { Editor } from './editor.tsx';
import { Noise } from './noise.tsx';
import { OpenPage } from './open-page.tsx';
import { Picker } from './picker.tsx';
import { Preview } from './preview.tsx';
import { Results } from './results.tsx';
import { Session, type SessionProps } from './session.ts';
import { Tree } from './tree.tsx';

function PagePane({ session }: SessionProps): VNode {
  const say = words.value;
  return (
    <section class="pane page-pane" aria-label={say.page}>
      <header>
        <h2>{say.page}</h2>
        <label class="check" title={say.styledHelp}>
          <input
            type="checkbox"
            checked={session.styled.value}
            onChange={({ currentTarget }) => (session.styled.value = currentTarget.checked)}
          />
          {say.styled}
        </label>
      </header>
      <Preview session={session} />
      <Picker session={session} />
    </section>
  );
}

function Inspector({ session }: SessionProps): VNode {
  const { tree, noise } = words.value;
  const showsTree = session.inspector.value === 'tree';
  return (
    <section class="pane inspector" aria-label={showsTree ? tree : noise}>
      <header>
        <Switch chosen={session.inspector} labels={{ tree, noise }} />
      </header>
      {showsTree ? <Tree session={session} /> : <Noise session={session} />}
    </section>
  );
}

function QueryPane({ session }: SessionProps): VNode {
  const say = words.value;
  const finding = useAction(session.query);
  const stored = useMemo(() => resource(() => ask<Schema.Query>('{ queries { name text readsPage } }')), []);
  const examples = stored.value.value?.queries.filter(({ readsPage }) => readsPage) ?? [];
  function choose(menu: HTMLSelectElement): void {
    session.propose(menu.value.trimEnd());
    menu.selectedIndex = 0;
  }
  return (
    <section class="pane query-pane" aria-label={say.query}>
      <header>
        <h2>{say.query}</h2>
        <select aria-label={say.storedQueries} onChange={({ currentTarget }) => choose(currentTarget)}>
          <option hidden>{say.storedQueries}</option>
          {examples.map(({ name, text }) => (
            <option key={name} value={text}>
              {name}
            </option>
          ))}
        </select>
        <button aria-busy={finding.isLoading} onClick={() => finding.run(() => session.findRecords())}>
          {say.findRecords}
        </button>
      </header>
      <Problem of={finding.problem} />
      <Editor session={session} />
    </section>
  );
}

function Desk({ session, onOpen }: SessionProps & { onOpen(): void }): VNode {
  const say = words.value;
  const collecting = useAction();
  return (
    <>
      <div class="bar">
        <button onClick={onOpen}>{say.openPage}</button>
        <h1>{session.name}</h1>
        <span class="address">{session.page.url && <Address url={session.page.url} />}</span>
        <Problem of={collecting.problem} />
        <button aria-busy={collecting.isLoading} onClick={() => collecting.run(() => collect(session.page))}>
          {say.collect}
        </button>
      </div>
      <div class="panes">
        <PagePane session={session} />
        <Inspector session={session} />
        <QueryPane session={session} />
        <Results session={session} />
      </div>
    </>
  );
}

export function Workbench(): VNode {
  const say = words.value;
  const session = useSignal<Session | null>(null);
  const isOpening = useSignal(false);
  const close = (): unknown => (isOpening.value = false);
  // The query stays, so that it can be tried on another page of its site.
  function open(name: string, page: Schema.PageText): void {
    session.value = new Session(name, page, session.value?.query.value ?? '');
    close();
  }

  if (session.value === null) {
    return (
      <div class="welcome">
        <h1>{say.welcome}</h1>
        <p class="quiet">{say.welcomeHelp}</p>
        <OpenPage onOpen={open} />
      </div>
    );
  }
  return (
    <>
      <Desk key={session.value} session={session.value} onOpen={() => (isOpening.value = true)} />
      {isOpening.value && (
        <Dialog title={say.openPage} onClose={close}>
          <OpenPage onOpen={open} onCancel={close} />
        </Dialog>
      )}
    </>
  );
}
