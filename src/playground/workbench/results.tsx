import { useComputed, useSignal } from '@preact/signals';
import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Cell } from '../../server/playground/results.ts';
import type { FileFormat } from '../../server/schema.generated.ts';
import { useAction } from '../async.ts';
import { Empty, Pending, Problem, Switch } from '../controls.tsx';
import { words } from '../preferences.ts';
import { useLighting } from './lighting.ts';
import type { Session, SessionProps, Table } from './session.ts';

/** Without a byte order mark, Excel reads a CSV file in the system's own charset. */
const FILES: Record<FileFormat, { type: string; start: string }> = {
  csv: { type: 'text/csv', start: '\ufeff' },
  json: { type: 'application/json', start: '' },
};
/** Laying out more than this on each pause would make typing stutter. */
const LONGEST_SHOWN_JSON = 100_000;

async function download(session: Session, query: string, format: FileFormat): Promise<void> {
  const { type, start } = FILES[format];
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([start, await session.file(query, format)], { type }));
  link.download = `results.${format}`;
  link.click();
  URL.revokeObjectURL(link.href);
}

const CellView = ({ cell: { text, node } }: { cell: Cell }): VNode => (
  <td data-node={node}>
    <div>{text}</div>
  </td>
);

/** A lone record reads better down the pane than across it. */
function Card({ table: { columns, cells } }: { table: Table }): VNode {
  return (
    <table class="card">
      <tbody>
        {columns.map((column, at) => (
          <tr key={column}>
            <th scope="row">{column}</th>
            <CellView cell={cells[0][at]} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function Grid({ table: { columns, cells } }: { table: Table }): VNode {
  return (
    <table>
      <thead>
        <tr>
          <td />
          {columns.map((column) => (
            <th key={column}>{column}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {cells.map((row, at) => (
          <tr key={at}>
            <th scope="row">{at + 1}</th>
            {row.map((cell, column) => (
              <CellView key={column} cell={cell} />
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function JsonText({ table: { rows } }: { table: Table }): VNode {
  const text = JSON.stringify(rows, null, 2);
  return <pre>{text.length > LONGEST_SHOWN_JSON ? `${text.slice(0, LONGEST_SHOWN_JSON)}\n…` : text}</pre>;
}

export function Results({ session }: SessionProps): VNode {
  const say = words.value;
  const view = useSignal<'table' | 'json'>('table');
  const downloading = useAction(session.query);
  const lighting = useLighting(session, 'results');
  const loaded = session.results.value;
  const isStale = Boolean(loaded.value?.mistake);

  // A query is wrong for most of the time that it is being typed, so its last rows stay in view.
  const lastGood = useRef<Table | undefined>(undefined);
  const table = useComputed(() => {
    const { value } = session.results.value;
    return value?.mistake ? lastGood.current : (lastGood.current = value);
  });
  const rows = useComputed(() => {
    if (!table.value?.total) return null;
    if (view.value === 'json') return <JsonText table={table.value} />;
    return table.value.total === 1 ? <Card table={table.value} /> : <Grid table={table.value} />;
  });
  const isPending = loaded.problem !== undefined || (loaded.isLoading && table.value === undefined);
  const reason = loaded.value === undefined ? say.noQuery : say[isStale ? 'mendQuery' : 'noRows'];
  const nothing = isPending ? <Pending on={loaded} /> : <Empty>{reason}</Empty>;

  return (
    <section class="pane results" aria-label={say.results} aria-busy={loaded.isLoading}>
      <header>
        <h2>
          {say.results}{' '}
          <small role="status">{table.value && say.rows(table.value.rows.length, table.value.total)}</small>
        </h2>
        <Switch chosen={view} labels={say.views} />
        {(['csv', 'json'] as const).map((format) => (
          <button
            key={format}
            aria-label={say.download(format.toUpperCase())}
            disabled={rows.value === null || isStale}
            onClick={() => downloading.run(() => download(session, table.value!.query, format))}
          >
            ↓ {format.toUpperCase()}
          </button>
        ))}
      </header>
      <Problem of={downloading.problem ?? loaded.value?.warnings?.at(0)} />
      <div class="body" data-stale={isStale || undefined} tabIndex={0} {...lighting}>
        {rows.value ?? nothing}
      </div>
    </section>
  );
}
