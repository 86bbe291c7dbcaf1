import { chancesOf, type Model } from './chances.ts';
import { mend } from './mend.ts';
import { chooseByMarkup, isPlain } from './plain.ts';
import type { Survey } from './survey.ts';

const ROUNDS = 5;

/** Keeps the likeliest lines, as many as make the expected F1 of the kept words greatest. */
function likeliest({ facts, judged, words }: Survey, chances: Float64Array): boolean[] {
  const expected = judged.reduce((sum, at) => sum + chances[at] * words.at(at), 0);
  // A line is worth keeping when its chance exceeds half of the F1 that results; a few rounds settle both.
  let cut = 0;
  for (let round = 0; round < ROUNDS; round++) {
    let kept = 0;
    let right = 0;
    for (const at of judged) {
      if (chances[at] < cut) continue;
      kept += words.at(at);
      right += chances[at] * words.at(at);
    }
    cut = right / (kept + expected || 1);
  }
  return facts.map((_, at) => chances[at] > cut);
}

export interface Choice {
  keeps: boolean[];
  /** Null where the markup alone has decided. */
  chances: Float64Array | null;
}

export function chooseLines(page: Survey, model: Model): Choice {
  if (isPlain(page)) return { keeps: chooseByMarkup(page), chances: null };
  const chances = chancesOf(page, model);
  const keeps = likeliest(page, chances);
  mend(page, keeps);
  return { keeps, chances };
}
