import { type Node, resolveAttribute, textOf, urlOf } from '../../tree/index.ts';
import { isSmall } from '../small.ts';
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
/** Flash also played videos, showed slides, copied text and uploaded files. */
const FLASH_TOOL =
  /(?:player|clipboard|upload|expressinstall|storage|socket|cookie|focus|viewer|bcastr)[^/]{0,100}\.swf/i;
/** What a page offers so that its game can be fetched, unpacked or run. */
const HELPER = new RegExp(
  anyOf(`下载器 下载工具 播放器 助手 游戏盒 运行库 迅雷(?!.{0,2}下载$) 快车(?!.{0,2}下载$) /thunder\\d xunlei flashget winrar /wrar winzip 7-?zip directx dxwebsetup vc.?redist
    flash.?player dosbox zhushou downloader`),
  'i',
);

export const isHelper = (link: Node): boolean => HELPER.test(`${link.attr('href')} ${shortTextOf(link)}`);

const MOST_LINK_NODES = 8;
const shortTextOf = (link: Node): string => (isSmall(link, MOST_LINK_NODES) ? textOf(link) : '');

const DOWNLOAD_PATH = /(?<![a-z])(?:down(?:load)?|softdown|dl)(?![a-z])[^/]{0,40}[/?][^#]/i;
const CALL_TO_DOWNLOAD =
  /^.{0,8}(?:(?:电信|网通|联通|本地|立即|点击|免费|普通|官方)下载|下载地址).{0,2}$|^(?:free )?download(?: now| \d.{0,8})?$/i;

/** Download sites hand out their files through a script, so that only the link's words tell what it gives. */
export const isDownloadScript = (link: Node): boolean =>
  DOWNLOAD_PATH.test(link.attr('href') ?? '') && CALL_TO_DOWNLOAD.test(shortTextOf(link));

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
  let kind = KINDS_BY_TAG.get(node.tag) ?? kindOfFile(url);
  if (node.attr('type') === 'application/x-shockwave-flash') kind ??= 'game';
  if (node.tag === 'iframe') kind ??= frameKind(placed, url);
  if (node.tag === 'a' && isDownloadScript(node)) kind ??= 'download';
  return kind ? { url: fullSize(url, link), kind } : null;
}
