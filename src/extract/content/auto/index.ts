import type { Outline } from '../outline.ts';
import { Kind } from '../part.ts';
import type { Cause, Verdict } from '../verdict.ts';
import { chancesOf, likeliest } from './choose.ts';
import { explain } from './explain.ts';
import { mediaTest } from './media.ts';
import { mend } from './mend.ts';
import { decodeNetwork, type Network } from './network.ts';
import { chooseByMarkup, isPlain } from './plain.ts';
import { specimens } from './specimens.ts';
import { type Survey, surveyOf } from './survey.ts';
import { WEIGHTS } from './weights.ts';

let loaded: { network: Network; specimens: object[] } | undefined;

export function chooseLines(page: Survey, network: Network): { keeps: boolean[]; chances: number[] | null } {
  if (isPlain(page)) return { keeps: chooseByMarkup(page), chances: null };
  const chances = chancesOf(page, network);
  const keeps = likeliest(page, chances);
  mend(page, keeps);
  return { keeps, chances };
}

/** A headline is never noise, though the body of an article may well start after it. */
export function judgeAutomatically(outline: Outline, keepsHeadline: boolean): Verdict {
  loaded ??= { network: decodeNetwork(WEIGHTS), specimens: specimens() };
  const page = surveyOf(outline);
  const { keeps, chances } = chooseLines(page, loaded.network);
  if (keepsHeadline && chances !== null && page.headline >= 0) keeps[page.headline] = true;
  const keepsMedia = mediaTest(page, keeps);
  const cause: Cause = (part) => explain(part, page, keeps, chances);
  return (leaf) => ((leaf.kind === Kind.Text ? keeps[leaf.firstLine] : keepsMedia(leaf)) ? null : cause);
}
