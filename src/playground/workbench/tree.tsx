import { useComputed, useSignal, useSignalEffect } from '@preact/signals';
import type { VNode } from 'preact';
import { useMemo, useRef } from 'preact/hooks';
import type { TreeNode } from '../../server/playground/tree.ts';
import { Pending } from '../controls.tsx';
import { words } from '../preferences.ts';
import type { SessionProps } from './session.ts';
import { glimpseOf, type Row, TreeRows } from './tree-rows.ts';

/** Only the rows in view exist, so each has this height in pixels. */
const ROW_HEIGHT = 24;
const SPARE_ROWS = 8;
const INDENT = 11;
/** The rows in view move left until the deepest is indented by this many levels. */
const MOST_LEVELS = 9;

export function Label({ node: { label } }: { node: TreeNode }): VNode | null {
  if (label === undefined) return null;
  const [tag] = label.split(/[.#]/, 1);
  return (
    <code class="label">
      <b>{tag}</b>
      {label.slice(tag.length)}
    </code>
  );
}

function Rows({ session, nodes }: SessionProps & { nodes: TreeNode[] }): VNode {
  const tree = useMemo(() => new TreeRows(nodes), []);
  const box = useRef<HTMLDivElement>(null);
  const open = useSignal(useMemo(() => tree.firstOpen(), []));
  /** The node last pointed at in another pane. The way to it is open only until the next. */
  const visited = useSignal(0);
  const cursor = useSignal(0);
  const scrolled = useSignal(0);
  const rows = useComputed(() => tree.rows(new Set([...open.value, ...session.lineOf(visited.value).slice(1)])));

  function moveTo(node: number): void {
    cursor.value = node;
    const top = ROW_HEIGHT * rows.peek().findIndex((row) => row.node === node);
    // By then the list has its new height.
    requestAnimationFrame(() => {
      const { scrollTop = 0, clientHeight = 0 } = box.current ?? {};
      if (top < scrollTop || top + ROW_HEIGHT > scrollTop + clientHeight)
        box.current?.scrollTo(0, top - clientHeight / 2);
    });
  }
  useSignalEffect(() => {
    const lit = session.lit.value;
    if (lit === null || lit.from === 'tree') return;
    visited.value = lit.node;
    moveTo(lit.node);
  });

  function toggle({ node, isOpen }: Row): void {
    const changed = new Set([...open.value, ...session.lineOf(visited.value).slice(1), node]);
    if (isOpen) changed.delete(node);
    visited.value = 0;
    open.value = changed;
  }

  function select({ node }: Row): void {
    cursor.value = node;
    session.selected.value = node;
  }

  function onKeyDown(event: KeyboardEvent): void {
    const at = Math.max(
      0,
      rows.value.findIndex(({ node }) => node === cursor.value),
    );
    const row = rows.value[at];
    const go = (node = -1): void => {
      if (node < 0) return;
      moveTo(node);
      session.light(node, 'tree');
    };
    const keys: Record<string, (() => void) | undefined> = {
      ArrowDown: () => go(rows.value[at + 1]?.node),
      ArrowUp: () => go(rows.value[at - 1]?.node),
      ArrowRight: () => (row.isOpen ? go(rows.value[at + 1].node) : toggle(row)),
      ArrowLeft: () => (row.isOpen ? toggle(row) : go(nodes[row.node].parent)),
      Home: () => go(0),
      End: () => go(rows.value.at(-1)!.node),
      Enter: () => select(row),
    };
    if (keys[event.key] !== undefined) event.preventDefault();
    keys[event.key]?.();
  }

  const first = Math.max(0, Math.min(Math.floor(scrolled.value / ROW_HEIGHT), rows.value.length - 1) - SPARE_ROWS);
  const shown = rows.value.slice(first, first + Math.ceil(innerHeight / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const outdent = Math.max(0, Math.max(...shown.map(({ level }) => level)) - MOST_LEVELS);
  return (
    <div
      ref={box}
      class="body tree"
      role="tree"
      tabIndex={0}
      aria-label={words.value.tree}
      aria-activedescendant={`node-${cursor.value}`}
      onKeyDown={onKeyDown}
      onScroll={({ currentTarget }) => (scrolled.value = currentTarget.scrollTop)}
      onMouseLeave={() => session.light(null, 'tree')}
    >
      <div style={{ height: `${rows.value.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
        {shown.map((row) => (
          <div
            key={row.node}
            id={`node-${row.node}`}
            role="treeitem"
            aria-level={row.level + 1}
            aria-expanded={row.hasChildren ? row.isOpen : undefined}
            aria-selected={row.node === session.selected.value}
            data-lit={row.node === session.lit.value?.node || undefined}
            data-cursor={row.node === cursor.value || undefined}
            style={{
              height: `${ROW_HEIGHT}px`,
              paddingLeft: `${Math.max(row.level - outdent, 0) * INDENT}px`,
            }}
            onMouseMove={() => session.light(row.node, 'tree')}
          >
            <span class="twisty" onClick={() => toggle(row)} />
            <span class="row" onClick={() => select(row)}>
              <Label node={nodes[row.node]} /> {row.isOpen ? '' : glimpseOf(nodes, row.node)}
            </span>
          </div>
        ))}
      </div>
    </div>
  );
}

export function Tree({ session }: SessionProps): VNode {
  const loaded = session.tree.value;
  return loaded.value === undefined ? <Pending on={loaded} /> : <Rows session={session} nodes={loaded.value.nodes} />;
}
