import { type Node, textOf } from '../../tree/index.ts';
import { declarationsOf, metaValue } from '../metadata/declarations.ts';
import { fold, isSiteName, LONGEST_TITLE, namesSite, titleParts } from '../metadata/site-name.ts';
import { perNode } from '../per-node.ts';
import { isCue } from './cues.ts';
import { factsOf, isLabel } from './facts.ts';
import { Mark } from './marks.ts';
import { outlineOf, type Placed } from './outline.ts';
import { shorterNames, withoutSalesWords } from './sales-words.ts';
import { declared } from './subject.ts';
import { anyOf, PLATFORM } from './words.ts';

/** What each kind of evidence is worth. A name earns each at most once. */
const WEIGHTS = {
  'follows a name label': 5,
  'is the name in JSON-LD or microdata': 4,
  'is an h1': 4,
  'is a part of an h1': 2.5,
  'leads the page title': 3,
  'is a later part of the page title': 1,
  'is inside 《》 in the page title or an h1': 4,
  'is inside 《》': 2,
  'opens a sentence that says what it is': 3,
  'is a heading, bold or large': 1.5,
  'is the first heading, bold or large text': 1,
  'is shown, and is within the page title': 2.5,
  'ends the breadcrumb trail': 1.5,
  'is the first keyword': 1,
  'names the site': -6,
};

export type TitleReason = keyof typeof WEIGHTS;

export interface TitleCandidate {
  title: string;
  score: number;
  reasons: TitleReason[];
}

type Vote = [text: string, reason: TitleReason];

const LONGEST_NAME = 120;
/** A name stands near the top, so only so many headings and lines are read. */
const MOST_PROMINENT = 60;
const MOST_SENTENCES = 12;

const GENERIC = new RegExp(
  `^${anyOf(`首页 主页 游戏 下载 安卓 手机 单机 免费 在线 热门游戏 相关游戏 无标题文档 home games? untitled(?:_document)? index download
    play(?:_now|_online|_free)? free online reviews? comments? screenshots? menu search ${PLATFORM}`)}$`,
  'i',
);
const BRACKETED = /《([^《》]{1,60})》/;
const DEFINITION =
  /^[《「“"]?([^，。,《》「」“”"]{1,60}?)[》」”"]?(?:[(（][^()（）]*[)）])?[，,]? ?(?:这?是一?[款个個部]|是由|is an? .{0,80}\bgame\b)/;

const votesFor = (texts: (string | null | undefined)[], reason: TitleReason): Vote[] =>
  texts.flatMap((text) => (text ? [[text, reason] as Vote] : []));

function pageTitles(root: Node): string[] {
  const titles = [declarationsOf(root).title, metaValue(root, 'og:title', 'twitter:title')];
  return [...new Set(titles)].flatMap((text) => text?.slice(0, LONGEST_TITLE) ?? []);
}

function votesOfPageTitle(root: Node, text: string): Vote[] {
  // Chinese titles string keywords together with commas.
  const parts = titleParts(text).flatMap((part) => part.split(/(?<=\p{sc=Han})[,，](?! )/u));
  const own = parts.filter((part, at) => (at === 0 ? !isSiteName(root, part) : !namesSite(root, part)));
  const [first, ...later] = own.length > 0 ? own : parts;
  return [
    ...votesFor([first], 'leads the page title'),
    ...votesFor(later, 'is a later part of the page title'),
    ...votesFor([BRACKETED.exec(text)?.[1]], 'is inside 《》 in the page title or an h1'),
  ];
}

/** A heading's lines and children, since a badge, a platform or a button often shares it with the name. */
function piecesOf(heading: Node, text: string): string[] {
  const pieces = text.split('\n');
  for (let child = heading.first; child !== null; child = child.next) pieces.push(textOf(child));
  return [...pieces, ...titleParts(text)].filter((piece) => piece !== text);
}

function votesOfProminent({ node }: Placed): Vote[] {
  const text = textOf(node);
  if (text.length > LONGEST_NAME) return [];
  if (node.tag !== 'h1') return votesFor([text], 'is a heading, bold or large');
  return [
    ...votesFor([text.replaceAll('\n', ' ')], 'is an h1'),
    ...votesFor(piecesOf(node, text), 'is a part of an h1'),
    ...votesFor([BRACKETED.exec(text)?.[1]], 'is inside 《》 in the page title or an h1'),
  ];
}

function votesOfText(root: Node): Vote[] {
  const { lines, prominent } = outlineOf(root);
  const headings = prominent
    .filter(({ node, box }) => node.tag === 'h1' || !(box.zone & (Mark.Noise | Mark.Hidden)))
    .filter(({ node, box, link }) => box.end - box.start <= 3 || (link === null && box.node !== node))
    .filter(({ node }, at) => at < MOST_PROMINENT || (node.tag === 'h1' && at < 10 * MOST_PROMINENT))
    .flatMap(votesOfProminent)
    .filter(([text]) => isName(text));
  const plain = lines.filter((line) => line.linkShare < 0.5 && !(line.box.zone & Mark.Noise));
  const sentences = plain
    .filter(({ text }) => text.length > 12 && /[，。]|\. |\.$/.test(text))
    .slice(0, MOST_SENTENCES);
  const trail = lines.findLast((line) => line.box.zone & Mark.Trail || /^.{0,4}位置[:：]|^首页 ?[>»›]/.test(line.text));
  const bracketed = plain.find(({ text }) => text.includes('《'));
  return [
    ...headings,
    ...votesFor([headings[0]?.[0]], 'is the first heading, bold or large text'),
    ...votesFor(
      sentences.map(({ text }) => DEFINITION.exec(text)?.[1]),
      'opens a sentence that says what it is',
    ),
    ...votesFor([bracketed && BRACKETED.exec(bracketed.text)?.[1]], 'is inside 《》'),
    ...votesFor([trail?.text.split(/[>»›→]/).at(-1)], 'ends the breadcrumb trail'),
  ];
}

/** Where a site wraps the name in a phrase of its own, the name is the longest line that the title holds. */
function longestEcho(root: Node, titles: string[]): string | undefined {
  const heads = titles.join('\n').toLowerCase();
  let longest: string | undefined;
  for (const { text, box, linkShare } of outlineOf(root).lines) {
    if (text.length <= (longest?.length ?? 1) || text.length > heads.length || box.zone & Mark.Noise) continue;
    if (linkShare < 1 && heads.includes(text.toLowerCase()) && isName(text) && !namesSite(root, text)) longest = text;
  }
  return longest;
}

const isName = (text: string): boolean =>
  text.length <= LONGEST_NAME && /[\p{L}\p{N}]/u.test(text) && !GENERIC.test(text) && !isLabel(text) && !isCue(text);

function allVotes(root: Node): Vote[] {
  const titles = pageTitles(root);
  const label = factsOf(root).find(({ topic, line }) => topic === 'name' && !(line.box.zone & Mark.Hidden));
  // A bare "Name" also heads a column or a comment form.
  const isSure = label && (label.line.text.includes(label.value) || /\p{sc=Han}|game/iu.test(label.label));
  return [
    ...votesFor([isSure ? label.value : null], 'follows a name label'),
    ...votesFor(declared(root, 'name').slice(0, 1), 'is the name in JSON-LD or microdata'),
    ...votesOfText(root),
    ...votesFor([longestEcho(root, titles)], 'is shown, and is within the page title'),
    ...titles.flatMap((text) => votesOfPageTitle(root, text)),
    ...votesFor([metaValue(root, 'keywords')?.split(/[,，、|]/)[0]], 'is the first keyword'),
  ];
}

function tally(votes: Vote[]): Map<string, { title: string; reasons: Set<TitleReason> }> {
  const names = new Map<string, { title: string; reasons: Set<TitleReason> }>();
  for (const [text, reason] of votes) {
    const name = text.length > LONGEST_NAME ? '' : withoutSalesWords(text);
    if (!isName(name)) continue;
    const key = fold(name);
    if (!names.has(key)) names.set(key, { title: name, reasons: new Set() });
    names.get(key)!.reasons.add(reason);
  }
  return names;
}

/** Every name that the page offers, best first, with the evidence for each. */
export const titleCandidates = perNode((root): TitleCandidate[] => {
  const names = tally(allVotes(root));
  const heads = fold(pageTitles(root).join(' '));
  for (const { title: name, reasons } of names.values()) {
    const isShown = reasons.has('is an h1') || reasons.has('is a part of an h1');
    if (isShown && heads.includes(fold(name))) reasons.add('is shown, and is within the page title');
    if (isSiteName(root, name) && !reasons.has('is the name in JSON-LD or microdata')) reasons.add('names the site');
    // A doubtful word is a sales word if the page also gives the name without it.
    const shorter = shorterNames(name).flatMap((each) => names.get(fold(each)) ?? []);
    for (const reason of reasons) if (WEIGHTS[reason] > 0) shorter[0]?.reasons.add(reason);
  }
  const candidates = Array.from(names.values(), ({ title: name, reasons }) => ({
    title: name,
    score: [...reasons].reduce((sum, reason) => sum + WEIGHTS[reason], 0),
    reasons: [...reasons],
  }));
  return candidates.toSorted((a, b) => b.score - a.score);
});

/** The name of the game that a page is about. */
export const title = (root: Node): string | null => titleCandidates(root)[0]?.title ?? null;
