import type { VNode } from 'preact';
import type * as Schema from '../../server/schema.generated.ts';
import { Pending } from '../controls.tsx';
import { words } from '../preferences.ts';
import { useLighting } from './lighting.ts';
import type { SessionProps } from './session.ts';
import { glimpseOf } from './tree-rows.ts';
import { Label } from './tree.tsx';

const CHART = { width: 300, height: 130 };

function Plateau({ plateau: { points, start, end, glimpse } }: { plateau: Schema.Plateau }): VNode {
  const say = words.value;
  const last = points.at(-1)!;
  const x = (tokens: number): number => (tokens / Math.max(1, last.tokens)) * CHART.width;
  const y = (weight: number): number => (1 - weight / Math.max(1, last.weight)) * CHART.height;
  const span = say.span(Math.round(start), Math.round(end), Math.round(last.tokens));
  return (
    <figure class="plateau">
      <h3>{say.plateau}</h3>
      <svg viewBox={`0 0 ${CHART.width} ${CHART.height}`} preserveAspectRatio="none" role="img" aria-label={span}>
        <rect x={x(start)} width={x(end) - x(start)} height={CHART.height} />
        <polyline points={points.map(({ tokens, weight }) => `${x(tokens)},${y(weight)}`).join(' ')} />
      </svg>
      <figcaption>
        <p class="quiet">{say.plateauHelp}</p>
        <strong>{span}</strong>
        <q>{glimpse}</q>
      </figcaption>
    </figure>
  );
}

export function Noise({ session }: SessionProps): VNode {
  const lighting = useLighting(session, 'noise');
  const loaded = session.noise.value;
  const nodes = session.tree.value.value?.nodes;
  if (loaded.value === undefined) return <Pending on={loaded} />;
  if (nodes === undefined) return <Pending on={session.tree.value} />;
  const { noise, plateau } = loaded.value;
  return (
    <div class="body noise" {...lighting}>
      <Plateau plateau={plateau} />
      <h3>{words.value.dropped(noise.length)}</h3>
      <ul>
        {noise.map(({ node, rule, evidence }) => (
          <li key={node} data-node={node} tabIndex={0}>
            <p class="row">
              <Label node={nodes[node]} /> {glimpseOf(nodes, node)}
            </p>
            <p>
              <span class="tag">{rule}</span> {evidence}
            </p>
          </li>
        ))}
      </ul>
    </div>
  );
}
