// Naming clicked values, from which the server learns a query.
import { useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type * as Schema from '../../server/schema.generated.ts';
import { useAction } from '../async.ts';
import { Problem, submitting } from '../controls.tsx';
import { words } from '../preferences.ts';
import type { SessionProps } from './session.ts';

const LONGEST_SHOWN_VALUE = 80;

interface NamingProps {
  picked: Schema.PickedNode & { node: number };
  picks: Schema.PickInput[];
  onPick(pick: Schema.PickInput): void;
  onWiden(): void;
  onCancel(): void;
}

function Naming({ picked, picks, onPick, onWiden, onCancel }: NamingProps): VNode {
  const say = words.value;
  const { node, selector, lookalikes, values } = picked;
  const twin = picks.find((pick) => pick.node !== node && lookalikes.includes(pick.node));
  const name = useSignal(twin?.name ?? '');
  const reading = useSignal((values.find((each) => each.reading === twin?.reading) ?? values.at(0))?.reading);
  const isRepeat = picks.some((pick) => pick.name === name.value.trim() && pick.node !== node);

  const input = useRef<HTMLInputElement>(null);
  const cancel = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    (input.current ?? cancel.current)!.focus();
    input.current?.select();
    return () => opener?.focus({ preventScroll: true });
  }, []);

  return (
    <form
      class="naming"
      onSubmit={submitting(() => onPick({ name: name.value.trim(), node, reading: reading.value! }))}
      onKeyDown={({ key }) => key === 'Escape' && onCancel()}
    >
      <p>
        <code>{selector}</code>
        {lookalikes.length > 1 && <span class="quiet">{say.alike(lookalikes.length)}</span>}
        <button type="button" class="plain" onClick={onWiden}>
          ↑ {say.widen}
        </button>
      </p>
      {values.length === 0 ? (
        <span class="quiet">{say.noValue}</span>
      ) : (
        <>
          <input
            ref={input}
            aria-label={say.fieldName}
            placeholder={say.fieldName}
            required
            pattern=".*\S.*"
            value={name.value}
            onInput={({ currentTarget }) => (name.value = currentTarget.value)}
          />
          <select
            aria-label={say.value}
            value={reading.value}
            onChange={({ currentTarget }) => (reading.value = currentTarget.value as Schema.Reading)}
          >
            {values.map((each) => (
              <option key={each.reading} value={each.reading}>
                {say.readings[each.reading]} · {each.value.slice(0, LONGEST_SHOWN_VALUE)}
              </option>
            ))}
          </select>
          <button class="primary">{isRepeat ? say.allLikeThis : say.addField}</button>
        </>
      )}
      <button ref={cancel} type="button" class="plain" aria-label={say.cancel} onClick={onCancel}>
        ×
      </button>
    </form>
  );
}

export function Picker({ session }: SessionProps): VNode {
  const say = words.value;
  const learning = useAction(session.selected);
  const picks = session.picks.value;
  const { value: picked, problem, isLoading } = session.described.value;
  const names = [...new Set(picks.map(({ name }) => name))];
  const learn = (changed: Schema.PickInput[]): Promise<void> => learning.run(() => session.learn(changed));
  const add = (pick: Schema.PickInput): Promise<void> =>
    learn([...picks.filter(({ name, node }) => name !== pick.name || node !== pick.node), pick]);
  const hint = picks.length === 0 ? say.pickHint : say.pickMoreHint;

  return (
    <footer class="picker">
      {names.length > 0 && (
        <ul class="chips">
          {names.map((name) => (
            <li key={name}>
              {name}
              <button
                aria-label={say.removeField(name)}
                onClick={() => learn(picks.filter((pick) => pick.name !== name))}
              >
                ×
              </button>
            </li>
          ))}
        </ul>
      )}
      {picked === undefined || isLoading ? (
        <p class="quiet">{isLoading ? say.loading : hint}</p>
      ) : (
        <Naming
          key={picked.node}
          picked={picked}
          picks={picks}
          onPick={add}
          onWiden={() => (session.selected.value = session.lineOf(picked.node).at(1) ?? picked.node)}
          onCancel={() => (session.selected.value = null)}
        />
      )}
      {learning.isLoading && (
        <p class="quiet" role="status">
          {say.learning}
        </p>
      )}
      <Problem of={learning.problem ?? problem} />
    </footer>
  );
}
