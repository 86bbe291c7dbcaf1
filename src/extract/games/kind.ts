import type { Node } from '../../tree/index.ts';
import { declarationsOf } from '../metadata/declarations.ts';
import { factsOf } from './facts.ts';
import { descriptionOf } from './intro.ts';
import { outlineOf } from './outline.ts';
import { subjectsOf } from './subject.ts';
import { GAME_WORD } from './words.ts';

export type PageKind = 'resource' | 'index' | 'other';

/** Whether a page is about one game, lists many, or is something else. */
export function kind(root: Node): PageKind {
  if (subjectsOf(root)[0]?.isGame) return 'resource';
  const { lines } = outlineOf(root);
  const description = descriptionOf(root);
  const topic = `${declarationsOf(root).title} ${description?.text}`;
  if (!GAME_WORD.test(topic) && !factsOf(root).some(({ label }) => GAME_WORD.test(label))) return 'other';
  if (description?.line) return 'resource';
  return lines.filter(({ linkShare }) => linkShare > 0.5).length > lines.length / 3 ? 'index' : 'other';
}
