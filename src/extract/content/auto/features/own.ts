// A line by itself: its wording and its markup.
import { Trait } from '../../../../tree/index.ts';
import { Cue, CUE_COUNT, NOISE_CUES, opensAsFootnote, opensAsPointer } from '../cues.ts';
import { NOISE_ROLES, Role, ROLE_COUNT } from '../roles.ts';
import { lineCount } from '../structure.ts';
import { share } from '../sums.ts';
import type { Facts, Survey } from '../survey.ts';
import type { FeatureRow } from './row.ts';

const LABEL_WORDS = 4;
const PARAGRAPH_WORDS = 40;
const COLON = 0x3a;
const WIDE_COLON = 0xff1a;
const ELLIPSIS = 0x2026;

export function putWording(row: FeatureRow, { line, cues, titleShare, inDescription }: Facts): void {
  row.count(line.words);
  row.flag(line.words < LABEL_WORDS);
  row.flag(line.words > PARAGRAPH_WORDS);
  row.count(share(line.chars, line.words));
  row.put(line.capitals / line.chars);
  row.put(line.digits / line.chars);
  row.put(Math.min(share(line.pauses, line.words), 1));
  row.count(line.stops);
  row.flag(line.endsSentence);
  row.flag(line.lastChar === COLON || line.lastChar === WIDE_COLON);
  row.flag(line.lastChar === ELLIPSIS || (line.stops >= 3 && line.text.trimEnd().endsWith('...')));
  row.put(Math.min(titleShare, 1));
  row.flag(inDescription);
  row.flag(opensAsPointer(line));
  row.flag(opensAsFootnote(line));
  row.flag((cues & NOISE_CUES) !== 0);
  row.bits(cues, CUE_COUNT);
}

export function putLinks(row: FeatureRow, { line, cues }: Facts): void {
  row.put(line.linkChars / line.chars);
  row.flag(line.linkChars === line.chars);
  row.count(line.links);
  row.flag(line.first.inLink);
  row.flag(line.last.inLink);
  row.flag((cues & Cue.invitation) !== 0 && line.links > 0);
}

export function putMarkup(row: FeatureRow, { line, place, level, ownRoles, family }: Facts, { words }: Survey): void {
  const { tag, traits } = line.owner.node;
  const inner = place.part.node.tag;
  row.flag(tag === 'p');
  row.flag(tag === 'li' || tag === 'dd' || tag === 'dt');
  row.flag(tag === 'td' || tag === 'th');
  row.flag(tag === 'div');
  row.flag(tag === 'option' || tag === 'button');
  row.flag((traits & Trait.Preformatted) !== 0);
  row.flag(level === 1);
  row.flag(level > 1);
  row.flag(inner === 'b' || inner === 'strong');
  row.flag(inner === 'em' || inner === 'i' || inner === 'small' || inner === 'cite');
  row.count(lineCount(line.owner) - 1);
  row.count(line.owner.media);
  row.count(place.depth);
  row.flag((ownRoles & Role.title) !== 0);
  row.flag((ownRoles & (Role.byline | Role.caption | Role.tags | Role.profile)) !== 0);
  row.flag((ownRoles & (NOISE_ROLES | Role.control | Role.hidden)) !== 0);
  row.count(place.noiseDepth);
  row.put(place.leaning);
  row.bits(place.zone, ROLE_COUNT);
  row.count(family.count - 1);
  row.put(family.sentences / family.count);
  row.put(Math.sqrt(share(family.words, words.total)));
  row.count(family.words / family.count);
  row.put(share(family.linkWords, family.words));
}
