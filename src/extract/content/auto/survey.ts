// The facts about a whole page that its lines are measured against.
import { collapseSpaces } from '../../../tree/index.ts';
import type { Line } from '../line.ts';
import type { Outline } from '../outline.ts';
import type { Part } from '../part.ts';
import { cuesIn } from './cues.ts';
import { type Declared, declaredBy } from './declared.ts';
import { Topic } from './topic.ts';
import { markZones } from './zones.ts';
import { CONTENT_ZONES, NOISE_ROLES, Role } from './roles.ts';
import { type Place, placesOf } from './structure.ts';
import { Sums } from './sums.ts';

/** Lines that one template made. */
export interface Family {
  count: number;
  words: number;
  linkWords: number;
  /** How many of its lines end as a sentence does. */
  sentences: number;
  /** Its place among the page's families. */
  index: number;
}

/** What is known of one line. */
export interface Facts {
  line: Line;
  /** The place of the smallest element that holds the whole line. */
  place: Place;
  /** The nearest element that holds other lines too. */
  group: Place;
  /** The roles of the elements that hold nothing but this line. */
  ownRoles: number;
  /** A link in a menu, which is noise without a closer look. A page's lines are about half such. */
  isMenuLink: boolean;
  cues: number;
  /** 1 to 6 in a heading, else 0. */
  level: number;
  /** The share of the page's title that this line spells. */
  titleShare: number;
  inDescription: boolean;
  family: Family;
  /** The first line with the same text, and, on that line, how many more have it. */
  original: number;
  copies: number;
}

export interface Survey {
  outline: Outline;
  declared: Declared;
  places: Place[];
  facts: Facts[];
  familyCount: number;
  /** The family with the most words among those in the core. */
  bodyFamily: Family | undefined;
  words: Sums;
  linkWords: Sums;
  /** Words in sentences, outside links and outside elements that are named as noise. */
  prose: Sums;
  /** The line of the page's headline, or -1. */
  headline: number;
  /** The element that most directly holds the most prose. */
  core: Part;
  /** The same, with prose counting for more the sooner it follows the headline. */
  lead: Part;
  /** Words, by how much their lines share with the title and description. */
  topical: Sums;
}

const FEWEST_PROSE_WORDS = 10;
/** One huge line, such as a log or terms of sale, must not outweigh a page. */
const MOST_PROSE_WORDS = 200;
const NOISE_DISCOUNT = 0.1;
/** Prose counts half towards the lead once this many words of prose lie between it and the headline. */
const LEAD_REACH = 150;
const MENU_ROLES = Role.navigation | Role.footer | Role.header;
const LONGEST_MENU_LABEL = 6;
const OPENING_LENGTH = 32;
const HEADING_LEVELS = new Map([1, 2, 3, 4, 5, 6].map((level) => [`h${level}`, level]));
/** How much of a line's prose counts for each group around it, from the nearest out. */
const CORE_CREDITS = [1, 0.6, 0.35, 0.2];

const shareOfTitle = (text: string, title: string): number => (title.includes(text) ? text.length / title.length : 0);

function factsOf(line: Line, places: Place[], declared: Declared, families: Map<number, Family>): Facts {
  let place = places[line.first.index];
  while (!place.part.holds(line.last)) place = place.parent!;
  let group = place;
  let ownRoles = 0;
  for (; group.parent !== null && group.part.endLine - group.part.firstLine === 1; group = group.parent) {
    ownRoles |= group.roles;
  }
  const { path } = places[line.owner.index];
  let family = families.get(path);
  if (family === undefined)
    families.set(path, (family = { count: 0, words: 0, linkWords: 0, sentences: 0, index: families.size }));
  family.count++;
  if (line.endsSentence) family.sentences++;
  family.words += line.words;
  family.linkWords += line.linkWords;

  const { title, description } = declared;
  const mayBeTitle = line.chars <= title.length && line.chars > 3;
  const text = mayBeTitle || line.words >= FEWEST_PROSE_WORDS ? line.text.trimStart() : '';
  const opening = text.slice(0, OPENING_LENGTH);
  return {
    line,
    place,
    group,
    ownRoles,

    isMenuLink: false,
    cues: 0,
    level: HEADING_LEVELS.get(line.owner.node.tag) ?? 0,
    titleShare: mayBeTitle && title.includes(text.slice(0, 3)) ? shareOfTitle(collapseSpaces(text), title) : 0,
    inDescription: line.words >= FEWEST_PROSE_WORDS && description.includes(opening),
    family,
    original: 0,
    copies: 0,
  };
}

function isMenuLink({ line, place: { zone }, group, level }: Facts): boolean {
  if (line.linkChars < line.chars || level > 0 || line.words > LONGEST_MENU_LABEL) return false;
  if (zone & MENU_ROLES && !(zone & CONTENT_ZONES)) return true;
  const isBareList = group.part.linkWords === group.part.words && group.part.media === 0;
  return isBareList && (zone & (NOISE_ROLES | Role.trail)) !== 0;
}

function markCopies(facts: Facts[]): void {
  const originals = new Map<number, number>();
  facts.forEach((fact, at) => {
    fact.original = originals.get(fact.line.hash) ?? at;
    if (fact.original === at) originals.set(fact.line.hash, at);
    else facts[fact.original].copies++;
  });
}

const largestFamily = (facts: Facts[]): Family | undefined =>
  facts.reduce((most, { family }) => (family.words > most.words ? family : most), facts[0]?.family);

function proseIn({ line, place }: Facts): number {
  const plain = line.words - line.linkWords;
  const isProse = plain >= FEWEST_PROSE_WORDS && line.stops + line.pauses > 0;
  if (!isProse) return 0;
  return Math.min(plain, MOST_PROSE_WORDS) * (place.zone & NOISE_ROLES ? NOISE_DISCOUNT : 1);
}

function headlineOf(facts: Facts[]): number {
  let best = -1;
  let bestScore = 0.15;
  facts.forEach(({ line, level, titleShare, place }, at) => {
    const rank = level === 1 ? 0.5 : level > 0 && titleShare > 0 ? 0.25 : 0;
    const doubt = (line.linkWords > 0 ? 0.1 : 0) + (place.allRoles & (NOISE_ROLES | Role.trail) ? 0.2 : 0);
    const score = rank + Math.min(titleShare, 1) - doubt;
    if (score > bestScore) [best, bestScore] = [at, score];
  });
  return best;
}

function coreOf(facts: Facts[], { parts }: Outline, weigh: (line: number) => number): Part {
  const credits = new Map<Part, number>();
  let core = parts[0];
  let most = 0;
  facts.forEach((fact, at) => {
    const words = weigh(at);
    let group: Place | null = words > 0 ? fact.group : null;
    for (let step = 0; group !== null && step < CORE_CREDITS.length; step++, group = group.group) {
      const credit = (credits.get(group.part) ?? 0) + words * CORE_CREDITS[step];
      credits.set(group.part, credit);
      if (credit > most) [core, most] = [group.part, credit];
    }
  });
  return core;
}

export function surveyOf(outline: Outline): Survey {
  const { lines } = outline;
  const declared = declaredBy(outline);
  const places = placesOf(outline);
  const families = new Map<number, Family>();
  const facts = lines.map((line) => factsOf(line, places, declared, families));
  markCopies(facts);
  const headline = headlineOf(facts);
  const elements = places.filter((place, at) => place.part.index === at);
  const landmarks = elements
    .filter(({ part }) => part.node.tag === 'main')
    .slice(0, 1)
    .map(({ part }) => part);
  if (headline >= 0) landmarks.push(lines[headline].first);
  markZones(elements, landmarks);
  for (const fact of facts) {
    fact.isMenuLink = isMenuLink(fact);
    if (!fact.isMenuLink) fact.cues = cuesIn(fact.line);
  }
  const prose = new Sums(facts.map(proseIn));
  const nearness = (at: number): number =>
    at < headline ? NOISE_DISCOUNT : LEAD_REACH / (LEAD_REACH + prose.between(headline, at));
  const core = coreOf(facts, outline, (at) => prose.between(at, at + 1));
  const topic = new Topic(`${declared.title} ${declared.description} ${lines[headline]?.text ?? ''}`);
  return {
    outline,
    declared,
    places,
    facts,
    familyCount: families.size,
    words: new Sums(lines.map((line) => line.words)),
    linkWords: new Sums(lines.map((line) => line.linkWords)),
    prose,
    headline,
    core,
    bodyFamily: largestFamily(facts.slice(core.firstLine, core.endLine)),
    lead: coreOf(facts, outline, (at) => prose.between(at, at + 1) * nearness(at)),
    topical: new Sums(facts.map((fact) => (fact.isMenuLink ? 0 : fact.line.words * topic.shareOf(fact.line.text)))),
  };
}
