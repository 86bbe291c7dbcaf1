import type { Node } from '../../tree/index.ts';
import { metaValue } from '../metadata/declarations.ts';
import { fold } from '../metadata/site-name.ts';
import { plainText } from '../metadata/things.ts';
import { perNode } from '../per-node.ts';
import { isCue, leadingCue, leadingGuideCue } from './cues.ts';
import { isFactLine } from './facts.ts';
import { Mark } from './marks.ts';
import { type Line, markedBox, outlineOf } from './outline.ts';
import { isBoilerplate, isProse, passageFrom } from './passage.ts';
import { declared } from './subject.ts';
import { title } from './title.ts';
import { GAME_WORD, weightOf } from './words.ts';

/** What each sign that a line opens the description is worth. */
const WEIGHTS = {
  afterCue: 5,
  afterGuideCue: 2,
  opensDescriptionBox: 3,
  opensAsDeclared: 3,
  saysWhatItIs: 3,
  namesGame: 1,
  speaksOfGames: 0.5,
  followsTitle: 2,
  /** In full for a line of `AMPLE_TEXT`. */
  length: 1.5,
  hidden: -1.5,
  aside: -1.5,
  noise: -6,
};
const AMPLE_TEXT = 240;
/** The least that a passage must score to be taken over a declared description, and over none. */
const CONVINCING = 4;
const PLAUSIBLE = 2.5;
const NEAR_TITLE_LINES = 25;
/** How much of two texts' openings must agree for them to be the same text. */
const OPENING_LENGTH = 24;
const MOST_OPENINGS = 200;

interface Opening {
  line: Line;
  /** The length of the cue that shares the line. */
  skip: number;
  score: number;
}

interface Known {
  lines: Line[];
  name: string;
  declaredOpenings: string[];
}

const declaredDescriptions = (root: Node): string[] =>
  [...declared(root, 'description'), metaValue(root, 'og:description'), metaValue(root, 'description')].flatMap(
    (text) => (text ? plainText(text) : []),
  );

function isCueLine({ text, linkShare, heading, box }: Line, name: string): boolean {
  if (box.zone & Mark.Chrome || (linkShare > 0.5 && heading === 0)) return false;
  return (
    isCue(text) || (/^(?:about|what is|关于)/i.test(text) && fold(text).replace(/^(?:about|whatis|关于)/, '') === name)
  );
}

/** A cue may be followed by other tabs, a picture's caption or the name before its text. */
function followsCue({ lines, name }: Known, at: number): boolean {
  for (const before of lines.slice(Math.max(0, at - 4), at).toReversed()) {
    if (isCueLine(before, name)) return true;
    if (isProse(before.text) || isFactLine(before.text)) return false;
  }
  return false;
}

function opensDescriptionBox({ lines }: Known, line: Line): boolean {
  const box = markedBox(line.box, Mark.Description);
  if (box === null || line.at - box.start > NEAR_TITLE_LINES) return false;
  return !lines.slice(box.start, line.at).some(({ text }) => isProse(text));
}

function scoreOpening(known: Known, line: Line, text: string): number {
  const { name, declaredOpenings } = known;
  const { zone } = line.box;
  const head = fold(text.slice(0, AMPLE_TEXT));
  const nameAt = name === '' ? -1 : head.indexOf(name);
  const opening = head.slice(0, OPENING_LENGTH);
  const signs: [boolean, number][] = [
    [opensDescriptionBox(known, line), WEIGHTS.opensDescriptionBox],
    [declaredOpenings.some((each) => each.includes(opening)), WEIGHTS.opensAsDeclared],
    [
      nameAt >= 0 && nameAt < 8 && /是一?[款个個部]|是由|\b(?:is|was) (?:an?|the) /.test(text.slice(0, 120)),
      WEIGHTS.saysWhatItIs,
    ],
    [nameAt >= 0, WEIGHTS.namesGame],
    [GAME_WORD.test(text), WEIGHTS.speaksOfGames],
    [(zone & Mark.Hidden) !== 0, WEIGHTS.hidden],
    [(zone & Mark.Side) !== 0, WEIGHTS.aside],
    [(zone & Mark.Noise) !== 0, WEIGHTS.noise],
  ];
  const forLength = WEIGHTS.length * Math.min(1, weightOf(text) / AMPLE_TEXT);
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), forLength);
}

function openingsOf(known: Known): Opening[] {
  const { lines, name } = known;
  const openings: Opening[] = [];
  let titleAt = -Infinity;
  for (const line of lines) {
    if (openings.length === MOST_OPENINGS) break;
    if ((line.heading > 0 || line.isStrong) && fold(line.text).includes(name) && !isProse(line.text)) titleAt = line.at;
    if (line.linkShare > 0.6 || line.text.length < 4 || line.box.zone & Mark.Chrome) continue;
    const [cue, guideCue] = [leadingCue(line.text), leadingGuideCue(line.text)];
    const text = line.text.slice(cue || guideCue);
    const before = lines[line.at - 1];
    const isBesideCue = cue > 0 || (before !== undefined && /^游戏|[:：]$/.test(before.text) && isCue(before.text));
    if (isBesideCue ? text === '' || isCue(text) || (line.isStrong && !isProse(text)) : !isProse(text)) continue;
    if (isBoilerplate(text) || (guideCue === 0 && isFactLine(text)) || (line.heading === 1 && cue === 0)) continue;

    let score = scoreOpening(known, line, text);
    if (cue > 0 || followsCue(known, line.at)) score += WEIGHTS.afterCue;
    else if (guideCue > 0 || (before && leadingGuideCue(before.text) === before.text.length))
      score += WEIGHTS.afterGuideCue;
    if (line.at - titleAt <= NEAR_TITLE_LINES && !openings.some((each) => each.line.at > titleAt))
      score += WEIGHTS.followsTitle;
    openings.push({ line, skip: cue || guideCue, score });
  }
  return openings;
}

export interface Description {
  text: string;
  /** The line where it starts, or null when it is only declared. */
  line: Line | null;
  score: number;
}

export const descriptionOf = perNode((root): Description | null => {
  const { lines } = outlineOf(root);
  const stated = declaredDescriptions(root);
  const declaredOpenings = stated.map((text) => fold(text.slice(0, AMPLE_TEXT)));
  const [best] = openingsOf({ lines, name: fold(title(root) ?? ''), declaredOpenings }).toSorted(
    (a, b) => b.score - a.score,
  );
  const fallback = stated.find((text) => isProse(text) && !isBoilerplate(text) && !isSalesCopy(text));
  if (best && best.score >= (fallback ? CONVINCING : PLAUSIBLE)) {
    return { text: passageFrom(lines, best.line).slice(best.skip), line: best.line, score: best.score };
  }
  return fallback ? { text: fallback, line: null, score: 0 } : null;
});

/** A site's own pitch, with the game's name dropped in. */
const isSalesCopy = (text: string): boolean =>
  /为[您你].{0,6}提供|提供.{0,40}下载|尽在|\b(?:buy|order|shop|shipping|prices?|database|kopen|bestel\w*|kaufen|datenbank)\b/i.test(
    text,
  );

/** The description of the game that a page is about, or null when it has none. */
export const intro = (root: Node): string | null => descriptionOf(root)?.text ?? null;
