import { absoluteUrl, type Node, resolveAttribute, urlOf } from '../../tree/index.ts';
import { declarationsOf, metaValue, sourceOf } from '../metadata/declarations.ts';
import { addressOf, fold } from '../metadata/site-name.ts';
import { perNode } from '../per-node.ts';
import { descriptionOf } from './intro.ts';
import { Mark } from './marks.ts';
import { outlineOf, type Placed } from './outline.ts';
import { declared } from './subject.ts';
import { title } from './title.ts';

export type MediaKind = 'image' | 'video' | 'audio' | 'game' | 'download';
export type Media = { url: string; kind: MediaKind };
type Scored = Media & { score: number };

const WEIGHTS = {
  image: 1,
  video: 1,
  audio: 1,
  game: 7,
  download: 4,
  declared: 7,
  namesGame: 3,
  cover: 2.5,
  gallery: 3,
  inDescription: 2,
  /** In full right beside the name or the description, and less with each line between. */
  near: 3,
  large: 1,
  small: -5,
  furniture: -5,
  leadsElsewhere: -4,
  noise: -5,
};
const LEAST_SCORE = 2.5;
const NEAR_LINES = 20;
const SMALLEST_PICTURE = 48;
const LARGE_PICTURE = 200;

const KINDS: [MediaKind, RegExp][] = [
  ['image', /\.(?:jpe?g|png|gif|webp|avif|bmp)(?:[?#!]|$)/i],
  ['game', /\.(?:swf|unity3d|dcr)(?:[?#]|$)/i],
  ['download', /\.(?:exe|msi|apk|xapk|ipa|dmg|pkg|zip|rar|7z|iso|jar|appimage|deb|torrent|nes|gba)(?:[?#]|$)/i],
  ['video', /\.(?:mp4|webm|m3u8|flv|mov|ogv|wmv)(?:[?#]|$)/i],
  ['audio', /\.(?:mp3|ogg|wav|m4a|mid)(?:[?#]|$)/i],
];
const FURNITURE =
  /(?<![a-z])(?:logo|avatars?|sprites?|spacer|blank|pixel|loading|placeholder|qr(?:code)?|ewm|erweima|btn|button|arrow|stars?|flags?|badges?|banner|ads?|emoji|smilies|rating|esrb|pegi|default|no-?(?:image|pic|cover)|expressinstall)(?![a-z])|\.svg/i;
const SCRIPTED_GAME = /["']([^"'\s<>]{1,300}\.swf(?:\?[^"'\s<>]{0,300})?)["']/i;

const kindOfFile = (url: string): MediaKind | undefined => KINDS.find(([, pattern]) => pattern.test(url))?.[0];

function frameKind({ node, box }: Placed, url: string): MediaKind | undefined {
  if (/video|\/embed\/[\w-]{11}(?:\?|$)|\/\/player\./i.test(url)) return 'video';
  const names = `${node.attr('id')} ${node.attr('class')} ${node.attr('name')} ${url.replace(/\?.*/, '')}`;
  const isPlayer = box.marks & Mark.Player || node.attr('allowfullscreen') !== null || /game|flash|play/i.test(names);
  return isPlayer && !/comment|widget|plugin|login/i.test(names) ? 'game' : undefined;
}

function mediaOf(placed: Placed): Media | null {
  const { node } = placed;
  const { tag } = node;
  if (tag === 'param' && !/^(?:movie|src)$/i.test(node.attr('name') ?? '')) return null;
  const url =
    tag === 'param'
      ? resolveAttribute(node, 'value')
      : tag === 'applet'
        ? resolveAttribute(node, 'archive')
        : urlOf(node);
  if (!url || /^(?:data|about|blob):/.test(url)) return null;
  let kind: MediaKind | undefined;
  if (tag === 'img') kind = 'image';
  else if (tag === 'video' || tag === 'audio') kind = tag;
  else if (tag === 'applet') kind = 'game';
  else if (tag !== 'source') kind = kindOfFile(url) ?? (tag === 'iframe' ? frameKind(placed, url) : undefined);
  return kind ? { url, kind } : null;
}

function sizeScore(element: Node): number {
  const sides = [element.attr('width'), element.attr('height')].map(Number).filter((side) => side > 0);
  if (sides.length === 0) return 0;
  const [shorter, longer] = [Math.min(...sides), Math.max(...sides)];
  if (shorter < SMALLEST_PICTURE || longer > 5 * shorter) return WEIGHTS.small;
  return longer >= LARGE_PICTURE ? WEIGHTS.large : 0;
}

/** A picture that links to another page stands for that page. */
function leadsElsewhere(root: Node, link: Node | null): boolean {
  const href = link?.attr('href') ?? '';
  if (href === '' || /^(?:#|javascript:)/i.test(href) || /screenshot|cover|image|photo|gallery/i.test(href))
    return false;
  return kindOfFile(href) === undefined && urlOf(link!) !== addressOf(root)?.href;
}

interface Context {
  root: Node;
  name: string;
  /** The lines of the name and the description. */
  anchors: number[];
}

function scorePlaced({ root, name, anchors }: Context, placed: Placed, { url, kind }: Media): number {
  const { node, box, at, link } = placed;
  const label = `${node.attr('alt') ?? ''} ${node.attr('title') ?? ''}`;
  const names = `${node.attr('class') ?? ''} ${node.attr('id') ?? ''} ${node.attr('itemprop') ?? ''} ${label} ${url}`;
  const distance = Math.min(NEAR_LINES, ...anchors.map((anchor) => Math.abs(anchor - at)));
  const signs: [unknown, number][] = [
    [name !== '' && label.length > 1 && fold(label).includes(name), WEIGHTS.namesGame],
    [box.zone & Mark.Cover || /cover|boxart|封面/i.test(names), WEIGHTS.cover],
    [box.zone & Mark.Gallery || /screen_?shot|截图/i.test(names), WEIGHTS.gallery],
    [box.zone & Mark.Description, WEIGHTS.inDescription],
    [box.zone & Mark.Noise, WEIGHTS.noise],
    [FURNITURE.test(url), WEIGHTS.furniture],
    [leadsElsewhere(root, link), WEIGHTS.leadsElsewhere],
  ];
  const base = WEIGHTS[kind] + sizeScore(node) + WEIGHTS.near * (1 - distance / NEAR_LINES);
  return signs.reduce((sum, [holds, weight]) => sum + (holds ? weight : 0), base);
}

function placedMedia(root: Node): Scored[] {
  const { lines, links, embedded } = outlineOf(root);
  const shown = title(root) ?? '';
  const named = lines.filter(
    ({ text, box }) => text.length < shown.length + 30 && text.includes(shown) && !(box.zone & Mark.Noise),
  );
  const heading = named.find((line) => line.heading === 1) ?? named.find((line) => line.isStrong) ?? named[0];
  const anchors = [heading, descriptionOf(root)?.line].flatMap((line) => line?.at ?? []);
  const context = { root, name: fold(shown), anchors: anchors.length > 0 ? anchors : [0] };
  const files = links.filter(({ node }) => kindOfFile(node.attr('href') ?? ''));
  return [...embedded, ...files].flatMap((placed) => {
    const item = placed.box.zone & (Mark.Chrome | Mark.Comments) ? null : mediaOf(placed);
    return item ? { ...item, score: scorePlaced(context, placed, item) } : [];
  });
}

function declaredMedia(root: Node): Scored[] {
  const scripted = declarationsOf(root)
    .scripts.map(sourceOf)
    .filter((source) => source.includes('.swf'));
  const addresses: [MediaKind, (string | null | undefined)[]][] = [
    ['game', scripted.map((source) => SCRIPTED_GAME.exec(source)?.[1].replaceAll('\\/', '/'))],
    ['image', [metaValue(root, 'og:image', 'twitter:image'), ...declared(root, 'image', 'url').slice(0, 1)]],
    ['image', declared(root, 'screenshot', 'url').slice(0, 1)],
    ['download', declared(root, 'downloadUrl', 'url')],
  ];
  return addresses.flatMap(([kind, written]) =>
    written.flatMap((address) => {
      const url = address && absoluteUrl(root, address);
      if (!url || /^(?:data|javascript):/.test(url)) return [];
      return { url, kind, score: WEIGHTS.declared + (FURNITURE.test(url) ? WEIGHTS.furniture : 0) };
    }),
  );
}

/** The game itself, its pictures, videos and installers, best first. */
export const media = perNode((root): Media[] => {
  const ranked = [...declaredMedia(root), ...placedMedia(root)]
    .filter(({ score }) => score >= LEAST_SCORE)
    .toSorted((a, b) => b.score - a.score);
  const byUrl = new Map<string, Media>();
  for (const { url, kind } of ranked) if (!byUrl.has(url)) byUrl.set(url, { url, kind });
  return [...byUrl.values()];
});
