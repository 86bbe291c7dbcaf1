// Scores are given line by line, and readers want whole things: no table without a cell, no section without its heading.
import { Trait } from '../../../tree/index.ts';
import type { Part } from '../part.ts';
import { K } from './choose.ts';
import { NOISE_CUES, Cue, opensAsPointer } from './cues.ts';
import { NOISE_ROLES, Role } from './roles.ts';
import { lineCount } from './structure.ts';
import { Sums } from './sums.ts';
import type { Facts, Survey } from './survey.ts';

const ASIDE_ROLES = NOISE_ROLES | Role.hidden | Role.control | Role.caption | Role.byline | Role.trail;
/** The cells of a table of data, and the items of a plain list, hold about one line each. */
const MOST_LINES_PER_PIECE = 2;
const LEAST_KEPT_SHARE = 0.5;
const MOST_LINK_SHARE = 0.5;

function piecesIn({ node }: Part): string[] | null {
  if (node.tag === 'table') return ['td', 'th'];
  return node.tag === 'ul' || node.tag === 'ol' ? ['li'] : null;
}

/** Keeps all of each table of data and plain list that is mostly kept. */
function completeStructures({ outline: { parts }, facts }: Survey, keeps: boolean[]): void {
  const kept = new Sums(facts.map(({ line }, at) => (keeps[at] ? line.words : 0)));
  for (let at = 0; at < parts.length; at++) {
    const part = parts[at];
    const pieces = piecesIn(part);
    if (pieces === null || kept.within(part) <= LEAST_KEPT_SHARE * part.words) continue;
    const owners = new Set(facts.slice(part.firstLine, part.endLine).map(({ line }) => line.owner));
    const count = [...owners].filter(
      ({ node, parent }) => pieces.includes(node.tag) || (node.tag === 'p' && pieces.includes(parent!.node.tag)),
    ).length;
    if (lineCount(part) <= MOST_LINES_PER_PIECE * count && K.mend & (pieces.length === 2 ? 1 : 2))
      keeps.fill(true, part.firstLine, part.endLine);
    at = part.after - 1;
  }
}

/** Whether nothing in a line's names or wording sets it apart from its kept neighbour. */
function fitsBeside({ line, place, cues }: Facts, neighbour: Facts): boolean {
  if (place.zone & ~neighbour.place.zone & ASIDE_ROLES) return false;
  if (line.owner.node.traits & Trait.Preformatted) return true;
  return (
    line.linkWords <= MOST_LINK_SHARE * line.words && !(cues & (NOISE_CUES | Cue.invitation)) && !opensAsPointer(line)
  );
}

/** Keeps what stands among the kept paragraphs of the body and looks no different. */
function fillBody({ facts, core, headline }: Survey, keeps: boolean[]): void {
  const first = keeps.indexOf(true, core.firstLine);
  const last = keeps.lastIndexOf(true, core.endLine - 1);
  let neighbour = facts[first];
  for (let at = first; first >= 0 && at < last; at++) {
    const fact = facts[at];
    if (keeps[at]) neighbour = fact;
    else if (at !== headline && fitsBeside(fact, neighbour)) {
      const tag = fact.line.owner.node.tag;
      keeps[at] = fact.group.part === core || ['td', 'th', 'li', 'pre', 'dd', 'dt'].includes(tag);
    }
  }
}

function keepHeadings({ facts, headline }: Survey, keeps: boolean[]): void {
  for (let at = facts.length - 2; at > headline; at--) {
    const isHeading = facts[at].level > 1 && keeps[at + 1];
    if (isHeading && fitsBeside(facts[at], facts[at + 1])) keeps[at] = true;
  }
}

export function mend(page: Survey, keeps: boolean[]): void {
  if (K.mend & 4) fillBody(page, keeps);
  completeStructures(page, keeps);
  if (K.mend & 8) keepHeadings(page, keeps);
}
