import type { Node } from '../../tree/index.ts';
import { declarationsOf, metaValue } from '../metadata/declarations.ts';
import { addressOf, fold, namesSite, titleParts } from '../metadata/site-name.ts';
import { thingsOfType } from '../metadata/things.ts';
import { factsOf } from './facts.ts';
import { genre } from './genre.ts';
import { descriptionOf } from './intro.ts';
import { Mark } from './marks.ts';
import { media } from './media.ts';
import { outlineOf } from './outline.ts';
import { subjectsOf } from './subject.ts';
import { title, titleCandidates, titleLine } from './title.ts';
import { trailOf } from './trail.ts';
import { anyOf, CONSOLE, GAME_WORD, GENRE_WORD, PLAY_WORD, weightOf } from './words.ts';

const pattern = (alternatives: string): RegExp => new RegExp(anyOf(alternatives), 'i');

const CALLED_A_GAME =
  pattern(String.raw`是(?:一?[款个個部]|由)[^。]{0,70}(?:游戏|遊戲|手游|网游|页游|RPG)(?!助手|盒|平台|工具|加速|辅助|社区|手柄|主机)
  \b(?:is|was)_(?:an?|the)_[^.]{0,80}\b(?:game|shooter|platformer|rpg)\b(?!_(?:engine|console|controller|developer|studio|store))`);
const CALLED_SOFTWARE = /是一?[款个個][^。，]{0,40}(?:软件|应用|app|工具|平台|助手|客户端)[，。！]/i;
const CONSOLE_WORD = pattern(String.raw`\b${CONSOLE}\b`);
const SOFTWARE_WORD = pattern(String.raw`软件 应用 工具 \b(?:soft(?:ware)?|tools|utilities|hardware|accessories)\b`);
const LIST_NAME = pattern(String.raw`大全 排行 榜$ 合集 合辑 列表 游戏库 搜索 第\d+页 有哪些 推荐$
  ^.{0,6}(?:类|热门|最新|手机|单机|网络|网页|双人|全部|所有|安卓|苹果|益智|休闲|动作|射击|策略|冒险|体育|儿童|教育|[我自].{1,3})_?小?(?:游戏|遊戲|手游)(?:下载|中心)?。?$
  \b(?:games|spiele|jeux|juegos|jogos|roms)(?:$|_(?:for|on|by|in|with|to|list|online|unblocked|tagged|of_\d)\b) ^(?:list_of|top|best|all|browse)_
  \b(?:search|catalog(?:ue)?|category|groups?|charts|rankings?|new_releases|page_\d+)\b`);
const LIST_PATH =
  pattern(String.raw`/(?:tags?|categor(?:y|ies)|genres?|search|browse|groups?|lists?|top|rank\w*|collections?|zt|heji)(?:[/.?]|$)
  /(?:list|index)[\x5f-]\d /\w*games/?$ [?&](?:page|q|sort)=`);
const NEWS_WORD =
  pattern(String.raw`攻略 怎么 如何 教程 评测 测评 公布 曝光 宣布 公告 一览 在哪 详解 心得 技巧 补丁 修改器 礼包
  \b(?:review|preview|walkthrough|guide|interview|how_to|patch_notes|tips|cheats|announce[sd]|reveal(?:s|ed)|introducing|devlog)\b`);
const WRITING_PLACE = pattern(String.raw`新闻 资讯 攻略 论坛 教程 问答
  \b(?:news|articles?|blogs?|forums?|bbs|(?:view)?threads?|(?:view)?topics?|guides?|gonglue|gl|zixun|docs)\b`);
const HARDWARE_WORD = pattern(String.raw`手柄 显卡 耳机 加速器 模拟器下载 游戏盒
  \b(?:controller|gamepad|headset|console|keyboard|monitor|laptop|oled|gift_card|soundtrack)\b`);
const SITE_MATTER =
  pattern(String.raw`隐私 隱私 关于我们 联系我们 用户协议 服务条款 免责声明 ^(?:登录|注册|帮助) \bprivacy\b \bterms_(?:of|and|&)
  ^(?:about|contact)(?:_us)?$ ^(?:log|sign)_?(?:in|up)\b \bnot_found\b ^(?:faq|help|support|careers|cookie_policy)$`);
const PAGER = pattern(String.raw`下一页 下一頁 末页 尾页 ^next(?:_page)?\W*$ \bload_more\b \b1_2_3\b`);
const CALL_TO_PLAY = pattern(
  String.raw`(?:立即|本地|高速|安卓|免费|点击|游戏)下载 下载地址 开始游戏 ^(?:play(?:_now|_game)?|start(?:_game)?|install|download(?:_now)?|add_to_cart)$`,
);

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
  const shown = titleLine(root)?.text ?? '';
  // The name may have lost the very words that make it a list: 益智小游戏.
  const names = [name, shown, parts[0] ?? ''].filter((text) => text.length <= name.length + 4 || !text.includes(name));
  return {
    gameInTitle: GAME_WORD.test(`${pageTitle} ${shown}`),
    gameInKeywords: GAME_WORD.test(metaValue(root, 'keywords') ?? ''),
    consoleInTitle: CONSOLE_WORD.test(pageTitle),
    listInTitle: names.some((text) => LIST_NAME.test(text.trim())),
    newsInTitle: NEWS_WORD.test(name) || (titleLine(root)?.heading === 1 && NEWS_WORD.test(shown)),
    hardwareInTitle: HARDWARE_WORD.test(name),
    siteMatter: SITE_MATTER.test(name),
    headline: isHeadline(name),
    bracketedName: best?.reasons.includes('is inside 《》') ?? false,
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

function contentSigns(root: Node) {
  const description = descriptionOf(root);
  const text = description?.text.slice(0, SAMPLE_LENGTH) ?? '';
  const opening = text.slice(0, OPENING_LENGTH);
  const facts = factsOf(root).filter(({ topic }) => topic !== 'byline');
  const topics = new Set(facts.map(({ topic }) => topic));
  const labelCounts = new Map<string, number>();
  for (const { label } of facts) labelCounts.set(label, (labelCounts.get(label) ?? 0) + 1);
  const repeatedFacts = [...labelCounts.values()].some((count) => count >= REPEATS_OF_A_LIST);
  return {
    calledAGame:
      CALLED_A_GAME.test(opening) &&
      (fold(opening).includes(fold(title(root) ?? '')) || /^(?:这|本|this)/i.test(opening)),
    calledSoftware: CALLED_SOFTWARE.test(opening),
    gameInDescription: GAME_WORD.test(text),
    playInDescription: PLAY_WORD.test(text),
    described: description !== null,
    undescribed: description === null && facts.length === 0,
    describedUnderCue: description?.cue?.isWeak === false,
    gameGenre: GENRE_WORD.test(genre(root) ?? ''),
    gameLabels:
      GAME_WORD.test(description?.cue?.text ?? '') ||
      facts.some(
        ({ topic, label, value }) => GAME_WORD.test(label) || (topic === 'platform' && CONSOLE_WORD.test(value)),
      ) ||
      (topics.has('play') && (topics.size > 1 || description?.cue?.isWeak === false)) ||
      (topics.has('genre') && topics.has('platform') && topics.has('maker')),
    someFacts: topics.size > 0,
    factSheet: topics.size >= FACT_SHEET_TOPICS && !repeatedFacts,
    repeatedFacts,
    byline: facts.length < factsOf(root).length,
    embedsGame: media(root)[0]?.kind === 'game',
  };
}

function layoutSigns(root: Node) {
  const outline = outlineOf(root);
  const lines = outline.lines.slice(0, MOST_LINES);
  const own = lines.filter(({ box }) => !(box.zone & Mark.Chrome));
  const short = own.filter(({ text }) => text.length < SHORT_LINE);
  const cards = outline.embedded.filter(({ link, box }) => link !== null && !(box.zone & (Mark.Noise | Mark.Side)));
  const linked = own.reduce((sum, { text, linkShare }) => sum + text.length * (linkShare - 0.5), 0);
  const hasFile = media(root).some(({ kind }) => kind === 'download');
  return {
    gamesThroughout:
      lines.filter(({ text }) => GAME_WORD.test(text)).length > Math.max(1, lines.length * GAME_LINE_SHARE),
    genreMenu:
      new Set(lines.flatMap(({ text, linkShare }) => (linkShare > 0.5 && GENRE_WORD.exec(text)?.[0]) || [])).size >=
      LEAST_GENRES,
    offersFileOrPlay:
      hasFile ||
      outline.embedded.some(({ node }) => node.tag === 'canvas') ||
      short.some(({ text }) => CALL_TO_PLAY.test(text)),
    cards: cards.length >= LEAST_CARDS,
    mostlyLinks: linked > 0 && outline.links.length >= LEAST_CARDS,
    paged: outline.lines.some(
      ({ text, linkShare }) => linkShare > 0 && text.length < 2 * SHORT_LINE && PAGER.test(text),
    ),
  };
}

/** What a page shows of its kind. */
// oxlint-disable-next-line typescript/explicit-module-boundary-types -- the signs' names are inferred from their tests
export const signsOf = (root: Node) => ({
  ...titleSigns(root),
  ...placeSigns(root),
  ...declaredSigns(root),
  ...contentSigns(root),
  ...layoutSigns(root),
});

export type PageSign = keyof ReturnType<typeof signsOf>;
