import { useSignalEffect } from '@preact/signals';
import type { HTMLAttributes } from 'preact';
import { useRef } from 'preact/hooks';
import type { Pane, Session } from './session.ts';

const nodeAt = ({ target }: Event): number | null => {
  const id = (target as Element).closest('[data-node]')?.getAttribute('data-node');
  return id ? Number(id) : null;
};

/**
 * Props for a scrolling box whose items name their node in `data-node`. Pointing at an item lights its node, and a lit
 * node lights the item that holds it. That bypasses rendering, which a large table would make slow.
 */
export function useLighting(session: Session, pane: Pane): HTMLAttributes<HTMLDivElement> {
  const box = useRef<HTMLDivElement>(null);
  useSignalEffect(() => {
    const lit = session.lit.value;
    if (lit === null || box.current === null) return undefined;
    const itemsFor = (node: number): Element[] => [...box.current!.querySelectorAll(`[data-node="${node}"]`)];
    const nearest = session.lineOf(lit.node).find((node) => itemsFor(node).length > 0);
    const items = nearest === undefined ? [] : itemsFor(nearest);
    for (const item of items) item.setAttribute('data-lit', '');
    if (lit.from !== pane && items.length > 0) {
      const [item, view] = [items[0].getBoundingClientRect(), box.current.getBoundingClientRect()];
      if (item.top < view.top || item.top > view.bottom - 24)
        box.current.scrollBy(0, item.top - view.top - view.height / 3);
    }
    return () => items.forEach((item) => item.removeAttribute('data-lit'));
  });
  const light = (event: Event): void => session.light(nodeAt(event), pane);
  return { ref: box, onMouseMove: light, onFocusIn: light, onMouseLeave: () => session.light(null, pane) };
}
