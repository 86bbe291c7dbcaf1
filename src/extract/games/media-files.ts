import { type Node, resolveAttribute, urlOf } from '../../tree/index.ts';
import { declarationsOf, sourceOf } from '../metadata/declarations.ts';
import { Mark } from './marks.ts';
import type { Placed } from './outline.ts';
import { anyOf } from './words.ts';

export type MediaKind = 'image' | 'video' | 'audio' | 'game' | 'download';
export type Media = { url: string; kind: MediaKind };

const EXTENSIONS: [MediaKind, string][] = [
  ['image', 'jpg jpeg png gif webp avif bmp'],
  ['game', 'swf unity3d dcr'],
  ['download', 'exe msi apk xapk ipa dmg pkg zip rar 7z iso jar appimage deb torrent nes gba'],
  ['video', 'mp4 webm m3u8 flv mov ogv wmv'],
  ['audio', 'mp3 ogg wav m4a mid'],
];
const KINDS = new Map(EXTENSIONS.flatMap(([kind, names]) => names.split(' ').map((name) => [name, kind] as const)));
const EXTENSION = /^[^?#]*\.(\w{2,8})(?:[?#!@]|$)/;

export const kindOfFile = (url: string): MediaKind | undefined =>
  KINDS.get(EXTENSION.exec(url)?.[1].toLowerCase() ?? '');

const FURNITURE = new RegExp(
  String.raw`(?<![a-z])${anyOf(`logo banner avatars? sprites? spacer blank loading placeholder qr(?:code)? ewm erweima btn button
    arrow stars? flags? badges? ads? emoji smilies rating esrb pegi (?<=/)default(?=[^/]*$) no-?(?:image|pic|cover)`)}(?![a-z])|\.svg`,
  'i',
);
/** Flash also played videos, copied text and uploaded files. */
const FLASH_TOOL = /(?:player|clipboard|upload\w*|expressinstall|storage|socket|cookie)[^/]*\.swf/i;

/** Whether an address is that of a site's own fittings. The game's name and a folder of games excuse a word. */
export function isFurniture(url: string, name: string | null): boolean {
  const own = /\w\/(?:games?|uploads?|covers?)\//i.test(url) ? url.replace(/logo|banner/gi, '') : url;
  const word = FURNITURE.exec(own)?.[0].toLowerCase();
  return (word !== undefined && !name?.toLowerCase().includes(word)) || FLASH_TOOL.test(url);
}

const VIDEO_FRAME = /video|\/embed\/[\w-]{11}(?:\?|$)|\/\/player\./i;
const GAME_FRAME = /game|flash|html5|webgl|(?<![a-z])play(?![a-z])/i;
const OTHER_FRAME = /comment|widget|plugin|login|playlist|album|(?<![a-z])ads?(?![a-z])/i;

const EMBEDDED_DOCUMENT = /map|embed|player|slide|doc|view/i;
const LEAST_STAGE_HEIGHT = 400;

function frameKind({ node, box }: Placed, url: string): MediaKind | undefined {
  if (VIDEO_FRAME.test(url)) return 'video';
  const names = `${node.attr('id')} ${node.attr('class')} ${node.attr('name')} ${url.replace(/\?.*/, '')}`;
  // A large frame that may fill the screen, and is no video, is there to be played.
  const isStage =
    node.attr('allowfullscreen') !== null &&
    Number(node.attr('height')) >= LEAST_STAGE_HEIGHT &&
    !EMBEDDED_DOCUMENT.test(url);
  return (box.marks & Mark.Player || GAME_FRAME.test(names) || isStage) && !OTHER_FRAME.test(names)
    ? 'game'
    : undefined;
}

function addressOf(element: Node): string | null {
  if (element.tag === 'applet') return resolveAttribute(element, 'archive');
  if (element.tag !== 'param') return urlOf(element);
  return /^(?:movie|src)$/i.test(element.attr('name') ?? '') ? resolveAttribute(element, 'value') : null;
}

const KINDS_BY_TAG = new Map<string, MediaKind>([
  ['img', 'image'],
  ['video', 'video'],
  ['audio', 'audio'],
  ['applet', 'game'],
]);

/** A link may lead to a larger copy of its picture through the same script, with another query. */
function fullSize(url: string, link: Node | null): string {
  const target = link && url.includes('?') ? urlOf(link) : null;
  return target?.split('?')[0] === url.split('?')[0] ? target : url;
}

/** What an element shows, plays or links to, or null if that is no media. */
export function mediaOf(placed: Placed): Media | null {
  const { node, link } = placed;
  const url = addressOf(node);
  if (node.tag === 'source' && node.parent?.tag === 'picture') return null;
  if (!url || /^(?:data|about|blob):/.test(url)) return null;
  const kind =
    KINDS_BY_TAG.get(node.tag) ?? kindOfFile(url) ?? (node.tag === 'iframe' ? frameKind(placed, url) : undefined);
  return kind ? { url: fullSize(url, link), kind } : null;
}

const QUOTED_SWF = /["']([^"'\s<>]{1,300}\.swf(?:\?[^"'\s<>]{0,300})?)["']/i;
const SCRIPT_REACH = 320;

/** The Flash files that scripts write into the page, as written. */
export function scriptedGames(root: Node): string[] {
  return declarationsOf(root).scripts.flatMap((script) => {
    const source = sourceOf(script);
    const at = source.indexOf('.swf');
    const around = at < 0 ? '' : source.slice(Math.max(0, at - SCRIPT_REACH), at + SCRIPT_REACH);
    return (/game|embedSWF|SWFObject/i.test(around) && QUOTED_SWF.exec(around)?.[1].replaceAll('\\/', '/')) || [];
  });
}
