import { type Node, textOf } from '../../tree/index.ts';
import { declarationsOf, metaValue } from '../metadata/declarations.ts';
import { addressOf, fold, namesSite, titleParts } from '../metadata/site-name.ts';
import { thingsOfType } from '../metadata/things.ts';
import { weightOf } from '../text-weight.ts';
import { type Fact, factsOf } from './facts.ts';
import { genre } from './genre.ts';
import { descriptionOf } from './intro.ts';
import {
  CALLED_A_GAME,
  CALLED_A_PART,
  CALLED_SOFTWARE,
  CALL_TO_PLAY,
  CONSOLE_WORD,
  GAME_ONLY_GENRE,
  HARDWARE_WORD,
  LIST_NAME,
  LIST_PATH,
  NEWS_WORD,
  OTHER_FLASH,
  PAGER,
  PLATFORM_WORD,
  SHELF_NAME,
  SITE_MATTER,
  SOFTWARE_WORD,
  WRITING_PLACE,
} from './kind-words.ts';
import { Mark } from './marks.ts';
import { media } from './media.ts';
import { type Line, outlineOf } from './outline.ts';
import { subjectsOf } from './subject.ts';
import { title, titleCandidates, titleLine } from './title.ts';
import { trailOf } from './trail.ts';
import { GAME_WORD, GENRE_WORD, PLAY_WORD } from './words.ts';

/** A name weighs less than this, and a headline more. */
const HEADLINE_WEIGHT = 54;
const HEADLINE_WORDS = 9;
const SHORT_LINE = 40;
const FACT_SHEET_TOPICS = 2;
const LEAST_CARDS = 5;
/** Films have a few of the same genres. */
const LEAST_GENRES = 6;
const REPEATS_OF_A_LIST = 5;
/** The share of a gaming site's lines that speak of games. */
const GAME_LINE_SHARE = 0.06;
const MOST_LINES = 300;
const SAMPLE_LENGTH = 1500;
const OPENING_LENGTH = 300;
/** How many lines below the name still speak of it, and hold its tags. */
const NEAR_TITLE = 12;
const TAG_REACH = 5;
/** A caption such as "A downloadable game for Windows". */
const A_GAME = /^an? (?:\S+ ){0,3}game\b/i;
const WELL_ATTESTED = 7;

function isHeadline(name: string): boolean {
  if (/\p{sc=Han}/u.test(name)) return weightOf(name) > HEADLINE_WEIGHT || /[，？。].|？$/.test(name);
  const words = name.split(' ');
  const plainWords = words.filter((word) => /^\p{Ll}{4}/u.test(word));
  return words.length > HEADLINE_WORDS || plainWords.length >= 3;
}

function titleSigns(root: Node) {
  const [best] = titleCandidates(root);
  const name = best?.title ?? '';
  const pageTitle = declarationsOf(root).title ?? '';
  const parts = titleParts(pageTitle).filter((part) => !namesSite(root, part));
  const line = titleLine(root);
  const shown = line?.text ?? '';
  // The name may have lost the very words that make it a list: 益智小游戏.
  const names = [name, shown, parts[0] ?? ''].filter((text) => text.length <= name.length + 4 || !text.includes(name));
  // A front page's title has the site's name, which heads nothing on it, and then says what the site lists.
  const isUnnamed =
    !line || /©|copyright|版权/i.test(line.text) || best.reasons.includes('is missing from the page title');
  if (isUnnamed) names.push(...parts.slice(1));
  return {
    otherFlash: OTHER_FLASH.test(pageTitle) && !GAME_WORD.test(pageTitle),
    gameInTitle:
      GAME_WORD.test(`${pageTitle} ${shown}`) || /[a-z]Games\b|\bGames?[A-Z][a-z]|\b[Uu]nblocked\b/.test(pageTitle),
    shelfInTitle: SHELF_NAME.test(parts[0]?.trim() ?? ''),
    gameInKeywords: GAME_WORD.test(metaValue(root, 'keywords') ?? ''),
    consoleInTitle: CONSOLE_WORD.test(pageTitle),
    listInTitle: names.some((text) => LIST_NAME.test(text.trim())),
    newsInTitle: NEWS_WORD.test(name) || (line?.heading === 1 && NEWS_WORD.test(shown)),
    hardwareInTitle: HARDWARE_WORD.test(name),
    siteMatter: SITE_MATTER.test(name),
    headline: isHeadline(name),
    bracketedName: best?.reasons.includes('is inside 《》') ?? false,
    saysMoreThanName: /》.{4}/.test(name),
    namedAlike: (best?.score ?? 0) >= WELL_ATTESTED,
  };
}

function placeSigns(root: Node) {
  const address = addressOf(root);
  const path = address ? address.pathname + address.search : '';
  // The last step of a path or trail is the page's own name.
  const place = `${path.replace(/(?<=.\/)[^/]+\/?$/, '')} ${trailOf(root).slice(1, -1).join(' ')}`;
  return {
    gameInPlace: GAME_WORD.test(place) || /youxi|shouyou/.test(place),
    softwareInPlace: SOFTWARE_WORD.test(place) && !GAME_WORD.test(place),
    writingInPlace: WRITING_PLACE.test(place),
    belowGames: /\/(?:games?|play|flash)\/[^/]/.test(path) && !LIST_PATH.test(path),
    listInPath: LIST_PATH.test(path),
    frontPage: /^\/(?:[a-z]{2}\/)?(?:index\.\w+)?$/.test(path),
  };
}

function declaredSigns(root: Node) {
  const subjects = subjectsOf(root);
  const isSingle = subjects.length < REPEATS_OF_A_LIST;
  const type = metaValue(root, 'og:type') ?? '';
  const has = (types: RegExp): boolean => thingsOfType(root, types).length > 0;
  return {
    declaresGame: (isSingle && subjects.some(({ isGame }) => isGame)) || /game/i.test(type),
    declaresWare: (isSingle && subjects.length > 0) || /product/i.test(type),
    declaresList: !isSingle || has(/^(?:ItemList|CollectionPage|SearchResultsPage)$/),
    declaresWriting: has(/(?:NewsArticle|Posting|Review|QAPage)$/),
    declaresOtherWork: has(/^(?:Movie|Book|TVSeries|MusicAlbum|Recipe|Course)$/),
  };
}

function descriptionSigns(root: Node) {
  const description = descriptionOf(root);
  const text = description?.text.slice(0, SAMPLE_LENGTH) ?? '';
  const opening = text.slice(0, OPENING_LENGTH);
  const isOwn = fold(opening).includes(fold(title(root) ?? '')) || /^(?:这|本|this)/i.test(opening);
  return {
    calledAGame: isOwn && CALLED_A_GAME.test(opening),
    calledAPart: CALLED_A_PART.test(opening) && !CALLED_A_GAME.test(opening),
    calledSoftware: CALLED_SOFTWARE.test(opening),
    gameInDescription: GAME_WORD.test(text),
    playInDescription: PLAY_WORD.test(`${description?.cue?.text} ${text}`),
    described: description !== null,
    describedUnderCue: description?.cue?.isWeak === false,
  };
}

const isGameFact = ({ topic, label, value }: Fact): boolean =>
  GAME_WORD.test(label) || (topic === 'platform' && CONSOLE_WORD.test(value));

function factSigns(root: Node) {
  const description = descriptionOf(root);
  const facts = factsOf(root).filter(({ topic }) => topic !== 'byline');
  const topics = new Set(facts.map(({ topic }) => topic));
  const labelCounts = new Map<string, number>();
  for (const { label } of facts) labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
  const repeatedFacts = [...labelCounts.values()].some((count) => count >= REPEATS_OF_A_LIST);
  // Headphones have "Controls" too, so that label needs company.
  const tellsHowToPlay = topics.has('play') && (topics.size > 1 || description?.cue?.isWeak === false);
  const isGameSheet = topics.has('genre') && topics.has('platform') && topics.has('maker');
  const stated = genre(root) ?? '';
  const gameGenre = GENRE_WORD.test(stated);
  return {
    gameLabels: GAME_WORD.test(description?.cue?.text ?? '') || facts.some(isGameFact) || tellsHowToPlay || isGameSheet,
    gameGenre,
    gameOnlyGenre: GAME_ONLY_GENRE.test(stated),
    softwareGenre: SOFTWARE_WORD.test(stated) && !gameGenre && !GAME_WORD.test(stated),
    genreOnPlatform: gameGenre && (topics.has('platform') || PLATFORM_WORD.test(declarationsOf(root).title ?? '')),
    someFacts: topics.size > 0,
    factSheet: topics.size >= FACT_SHEET_TOPICS && !repeatedFacts,
    repeatedFacts,
    undescribed: description === null && facts.length === 0,
    byline: facts.length < factsOf(root).length,
  };
}

const isPager = ({ text, linkShare }: Line): boolean =>
  linkShare > 0 && text.length < 2 * SHORT_LINE && PAGER.test(text);

function layoutSigns(root: Node) {
  const { lines, links, embedded } = outlineOf(root);
  const top = lines.slice(0, MOST_LINES);
  const own = top.filter(({ box }) => !(box.zone & Mark.Chrome));
  const gameLines = top.filter(({ text }) => GAME_WORD.test(text));
  const genreLinks = top.flatMap(({ text, linkShare }) => (linkShare > 0.5 ? (GENRE_WORD.exec(text)?.[0] ?? []) : []));
  const cards = embedded.filter(({ link, box }) => link !== null && !(box.zone & (Mark.Noise | Mark.Side)));
  const linkSurplus = own.reduce((sum, { text, linkShare }) => sum + text.length * (linkShare - 0.5), 0);
  const titleAt = titleLine(root)?.at ?? Infinity;
  const belowTitle = lines.slice(titleAt + 1, titleAt + 1 + NEAR_TITLE).filter(({ box }) => !(box.zone & Mark.Chrome));
  const tags = links.filter(({ at }) => at > titleAt && at <= titleAt + TAG_REACH).slice(0, NEAR_TITLE);
  const hasFile = media(root).some(({ kind }) => kind === 'download');
  const hasCanvas = embedded.some(({ node }) => node.tag === 'canvas');
  return {
    gamesThroughout: gameLines.length > Math.max(1, top.length * GAME_LINE_SHARE),
    genreTag: tags.some(({ node }) => SHELF_NAME.test(textOf(node))),
    gameNearTitle: belowTitle.some(
      ({ text }) => CALLED_A_GAME.test(text.slice(0, OPENING_LENGTH)) || A_GAME.test(text),
    ),
    genreMenu: new Set(genreLinks).size >= LEAST_GENRES,
    embedsGame: media(root)[0]?.kind === 'game',
    offersFileOrPlay:
      hasFile || hasCanvas || own.some(({ text }) => text.length < SHORT_LINE && CALL_TO_PLAY.test(text)),
    cards: cards.length >= LEAST_CARDS,
    mostlyLinks: linkSurplus > 0 && links.length >= LEAST_CARDS,
    manyDefined:
      gameLines.filter(({ text }) => CALLED_A_GAME.test(text.slice(0, OPENING_LENGTH))).length >= REPEATS_OF_A_LIST,
    paged: lines.some(isPager),
  };
}

const SIGN_GROUPS = [titleSigns, placeSigns, declaredSigns, descriptionSigns, factSigns, layoutSigns];

type KeysOf<Group> = Group extends unknown ? keyof Group : never;
export type PageSign = KeysOf<ReturnType<(typeof SIGN_GROUPS)[number]>>;

/** What a page shows of its kind. */
export function signsOf(root: Node): Set<PageSign> {
  const signs = SIGN_GROUPS.flatMap((group) => Object.entries(group(root)));
  return new Set(signs.filter(([, holds]) => holds).map(([sign]) => sign as PageSign));
}
