import { signal } from '@preact/signals';
import { render, type VNode } from 'preact';
import { tokenRequest } from './api.ts';
import { Dialog, Field, Problem, submitting } from './controls.tsx';
import { Games } from './games/games.tsx';
import { language, theme, words } from './preferences.ts';
import { Workbench } from './workbench/workbench.tsx';

const showsGames = signal(location.hash === '#games');
addEventListener('hashchange', () => (showsGames.value = location.hash === '#games'));

function TokenDialog(): VNode | null {
  const [request, say] = [tokenRequest.value, words.value];
  if (request === null) return null;
  return (
    <Dialog title={say.needsToken} onClose={() => request.answer(null)}>
      <form class="stack" onSubmit={submitting((data) => request.answer(String(data.get('token')).trim()))}>
        <p class="quiet">{say.tokenHelp}</p>
        <Field label={say.token}>
          <input name="token" type="password" required pattern=" *[!-~]+ *" />
        </Field>
        <Problem of={request.wasRefused ? say.tokenRefused : undefined} />
        <div class="actions">
          <button type="button" onClick={() => request.answer(null)}>
            {say.cancel}
          </button>
          <button class="primary">{say.signIn}</button>
        </div>
      </form>
    </Dialog>
  );
}

function Header(): VNode {
  const say = words.value;
  return (
    <header class="top">
      <span class="brand">
        <img src="playground/icon.svg" alt="" />
        weboql
      </span>
      <nav>
        <a href="#workbench" aria-current={showsGames.value ? undefined : 'page'}>
          {say.workbench}
        </a>
        <a href="#games" aria-current={showsGames.value ? 'page' : undefined}>
          {say.games}
        </a>
        <a href="graphiql" target="_blank">
          GraphiQL
        </a>
      </nav>
      <button class="plain" onClick={() => (language.value = language.value === 'en' ? 'zh-CN' : 'en')}>
        {say.otherLanguage}
      </button>
      <button
        class="plain theme"
        title={say.switchTheme}
        aria-label={say.switchTheme}
        onClick={() => (theme.value = theme.value === 'light' ? 'dark' : 'light')}
      />
    </header>
  );
}

function App(): VNode {
  // The workbench is only hidden, so that its scroll positions and undo history outlast a visit to the games.
  return (
    <>
      <Header />
      <main hidden={showsGames.value}>
        <Workbench />
      </main>
      {showsGames.value && <Games />}
      <TokenDialog />
    </>
  );
}

render(<App />, document.body);
