import { anyOf } from './words.ts';

const LONGEST_CUE = 70;

const CHINESE_CUE = anyOf('介绍 简介 介紹 簡介 概述 概要 描述 详情 (?<!操作|更新|安装|使用|下载|版权|特别)说明');
const NOT_OF_THE_GAME =
  '(?<!玩法|角色|人物|职业|公司|作者|厂商|网站|本站|功能|特色|版本|活动|系统|模式|个人|操作|道具|技能|更新|权限)';
const CUE =
  anyOf(String.raw`.{0,30}${NOT_OF_THE_GAME}${CHINESE_CUE} 关于(?:这款|此|本)?游戏 關於(?:這款|此)?遊戲 游戏背景 故事背景 剧情
  about(?:_th(?:is|e)_(?:game|app|item|product))? (?:game_|product_|full_)?(?:description|overview|summary|info(?:rmation)?)
  synopsis story(?:line)? plot introduction (?:produkt|spiel)?beschreibung (?:product)?beschrijving descripción
  descrição descrizione описание ゲーム(?:紹介|概要|内容)`);

const OPENING = '^[\\s\\p{P}\\p{S}]{0,4}';
const WHOLE_CUE = new RegExp(`${OPENING}${CUE}[\\s\\p{P}\\p{S}]{0,4}$`, 'iu');
const LEADING_CUE = new RegExp(
  `${OPENING}(?=[^，。]{2,20}[:：】\\]]|游戏[介简])${CUE}(?: ?[:：】\\]]{1,2} ?| (?=\\p{sc=Han}))`,
  'iu',
);

/** The thesis also takes what follows 攻略, a guide, when there is nothing better. */
const GUIDE_CUE = new RegExp(`${OPENING}(?:游戏)?(?:攻略|玩法|目标)(?:[:：】\\]]{1,2} ?|$)`, 'u');

/** Headings of what comes after a description. */
const OTHER_SECTION = new RegExp(
  `${OPENING}${anyOf(String.raw`.{0,30}(?:特色|特点|亮点|玩法|优势|攻略|技巧|点评|评测|测评|评价|截图|推荐|日志|配置|需求|要求|方法|指南|教程|心得)
    .{0,30}(?:更新内容|说明|下载地址|常见问题|版本|信息|视频|合集|排行榜?) 相关.{0,6} 同类.{0,4} 猜你喜欢 热门.{0,6} .{0,4}评论 如何开始 游戏目标 操作
    how_to_play.* (?:.{0,40}_)?controls instructions (?:minimum_|system_)requirements (?:user_|customer_)?reviews comments
    screenshots videos? trailers? (?:related|similar|more|recommended)_.{0,30} you_(?:may|might)_.* what.s_new faq tags
    credits specifications additional_information downloads? contents references`)}[\\s\\p{P}\\p{S}]{0,4}$`,
  'iu',
);

/** Whether this text is a heading such as 游戏介绍 or "About this game", and nothing more. */
export const isCue = (text: string): boolean => text.length <= LONGEST_CUE && WHOLE_CUE.test(text);

/** The length of a cue that opens a line, as in "游戏介绍：…", or 0. */
export const leadingCue = (text: string): number => LEADING_CUE.exec(text.slice(0, LONGEST_CUE))?.[0].length ?? 0;

export const leadingGuideCue = (text: string): number => GUIDE_CUE.exec(text)?.[0].length ?? 0;

export function opensOtherSection(text: string): boolean {
  const label = /^[^:：】]{2,20}[:：】]/.exec(text)?.[0] ?? text;
  return label.length <= LONGEST_CUE && !/[，。,]/.test(label) && OTHER_SECTION.test(label);
}
