// Stores, wikis and hubs, each with what should be read from it.
import { eachName, ENGLISH_OTHERS, menu, OTHERS } from './game-page-parts.ts';

const cards = (names, extra = '') =>
  eachName(
    names,
    (name, at) => `<div><a href="/g/${at}.html"><img src="/pic/${at}.jpg">${name}</a>${extra}</div>`,
  ).join('');

const SECTIONS = menu('首页 单机游戏 网络游戏 手机游戏 新闻 攻略 下载 论坛 视频 图库 补丁 专题 排行榜 礼包 开服表');
const ENGLISH_SECTIONS = menu(
  'Store Library Community News Support Genres Top_sellers New Upcoming Deals Cart Sign_in Help',
);
const FOOT = `<div>${menu('关于我们 联系方式 广告服务')}<p>抵制不良游戏，拒绝盗版游戏。</p><p>Copyright © 2020 星游网</p></div>`;
const STORY = '在被浓雾笼罩的港口小镇，灯塔看守人一夜之间失踪。你将扮演他的学徒，收集线索，修好灯塔，让船只平安归来。';
const MORE = '故事共有五个章节，每个选择都会改变结局。';
const BLURB =
  'A lighthouse keeper has vanished from a harbour town wrapped in fog. Gather clues, mend the lamp and bring the boats home.';
const EXTRA = 'Five chapters branch with every choice that you make.';

export const CATALOGUE_PAGES = {
  'a goal above the description': {
    html: `<h1>雾港灯塔</h1><dl><dt>游戏目标<dd>合理操作，完成所有关卡。<dt>游戏介绍<dd>${STORY}</dl>`,
    intro: STORY,
  },
  'a cue that ends in a link': {
    html: `${ENGLISH_SECTIONS.repeat(2)}<h1>Fog Port</h1><p>2019</p><h2>Description <a href="/all">see others</a></h2><p>${BLURB}`,
    intro: BLURB,
  },
  'instructions in place of a description': {
    html: `${ENGLISH_SECTIONS.repeat(2)}<h1>Fog Port</h1><p>2019</p><h2>Instructions</h2><p>${BLURB}`,
    intro: BLURB,
  },
  'an app store that gives only a genre': {
    html: `<title>雾港灯塔</title><h3>雾港灯塔</h3><p>分类：休闲创意<h3>应用介绍</h3><p>${MORE}`,
    kind: 'resource',
  },
  'a game that a script on the server hands out': {
    html: '<h1>Fog Port</h1><object type="application/x-shockwave-flash" data="/get.php?id=5"></object>',
    media: ['/get.php?id=5'],
  },
  'a list of news': {
    html: `<title>游戏新闻_星游网</title>${SECTIONS}<h1>游戏新闻</h1><a href="2.htm">下一页</a>`,
    kind: 'other',
  },
  'a hub whose description follows the facts': {
    html: `<title>雾港灯塔专区_雾港灯塔中文版下载及攻略秘籍_星游网</title>${SECTIONS}
      <div class=zq><img src="/zq/wg/box.jpg" width=150 height=200><div class=t1>雾港灯塔</div>
      <div class=t2>Fog Port</div><div>游戏类型：冒险游戏</div><div>游戏制作：Moss</div>
      <div>游戏平台：PC PS4</div><div class=txt><p>${STORY}<a href=/zq/wg/js>[详细]</a></p></div></div>
      <h2>最新资讯</h2>${menu('《雾港灯塔》销量突破十万 《雾港灯塔》新章节公布 《雾港灯塔》评测：8分 《雾港灯塔》全结局攻略')}${cards(OTHERS)}${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔',
    intro: STORY,
    media: ['/zq/wg/box.jpg'],
  },
  'a cue with a row of dots': {
    html: `<title>雾港灯塔 Fog Port (豆苗)</title>${SECTIONS}<h1>雾港灯塔 Fog Port</h1>
      <div class=pic><a href="/lpic/s1.jpg"><img src="/lpic/s1.jpg"></a></div>
      <dl><dt>类型:<dd><a href=/e>游戏</a> / <a href=/e2>冒险</a><dt>平台:<dd>PC<dt>开发商:<dd>Moss</dl>
      <h2>简介 · · · · · ·</h2><p>${STORY}<br>${MORE}</p><h2>雾港灯塔的短评 · · · · · ·</h2>
      <p>气氛很好，可惜流程太短了，三个小时就通关。</p>${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔 Fog Port',
    intro: `${STORY}\n${MORE}`,
    media: ['/lpic/s1.jpg'],
  },
  'a store whose tags give the genre': {
    html: `<title>雾港灯塔 - 安卓官方下载 - TipTop</title><meta name=description content="TipTop 提供雾港灯塔官方正版下载，${STORY}">${SECTIONS}<img src="https://img.test/market/icons/abc_360.png" alt="雾港灯塔">
      <h1>雾港灯塔</h1><span>厂商</span><a href=/dev/1>Moss</a>
      <div>9.1</div><a href=/tag/1>解谜</a><a href=/tag/2>剧情</a><h3>开发者的话</h3>
      <div>大家好，我们是一个三个人的小团队，这是我们的第一部作品，感谢支持。</div><h3>简介</h3>
      <div id=d>${STORY}<br>${MORE}</div><h3>最近更新</h3><div>修复了若干问题，优化了体验。</div>${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔',
    intro: `${STORY}\n${MORE}`,
    media: ['https://img.test/market/icons/abc_360.png'],
  },
  "a game's official site": {
    html: `<title>雾港灯塔官方网站-Moss游戏</title>${menu('官网首页 新闻公告 游戏资料 玩家社区 客服中心')}
      <h1><a href=/>雾港灯塔</a></h1><a href="https://dl.test/FogPort_Setup_1.0.exe">客户端下载</a>
      <h2>游戏介绍</h2><p>${STORY}</p><h2>新闻公告</h2>${menu('5月3日维护公告 新章节上线 五一活动开启')}${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔',
    intro: STORY,
    media: ['https://dl.test/FogPort_Setup_1.0.exe'],
  },
  'a lead above an overview': {
    html: `<title>雾港灯塔 - 维基小百科，自由的百科全书</title>${menu('首页 分类索引 特色内容 最近更改')}
      <h1>雾港灯塔</h1><div><table class=infobox><tr><th colspan=2>雾港灯塔
      <tr><td colspan=2><img src="//up.test/256px-Fog.jpg" width=256 height=360><tr><th>类型<td>冒险
      <tr><th>平台<td>Windows<tr><th>开发商<td>Moss</table>
      <p>《<b>雾港灯塔</b>》（英语：Fog Port）是2019年的冒险游戏，由Moss开发并发行。</p>
      <h2>概要<span>[编辑]</span></h2><p>${STORY}</p><h2>评价</h2>
      <p>游戏获得了普遍的好评，销量超过十万。</p></div>`,
    kind: 'resource',
    title: '雾港灯塔',
    intro: '《雾港灯塔》（英语：Fog Port）是2019年的冒险游戏，由Moss开发并发行。',
    media: ['//up.test/256px-Fog.jpg'],
  },
  'a bold cue with no colon': {
    html: `<title>雾港灯塔2无敌版,雾港灯塔2无敌版小游戏,7小游戏</title>${SECTIONS}
      <div>7小游戏 > 冒险小游戏 > 雾港灯塔2无敌版</div>
      <h1>雾港灯塔2无敌版</h1><img src="/i/77.jpg" alt="雾港灯塔2无敌版"><div>大小：3M 日期：2012-01-02</div>
      <div><b>介绍</b><font>${STORY}</font></div><a href="/flash/77_1.htm">开始游戏</a><div><b>如何开始</b>
      <p>游戏加载完毕点击PLAY，再点击START即可开始游戏。</p></div>${cards(OTHERS)}${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔2',
    intro: STORY,
    media: ['/i/77.jpg'],
  },
  'a ROM with a fact table': {
    html: `<title>FC雾港灯塔中文版ROM下载 - 怀旧游戏屋</title>${SECTIONS}<h2>雾港灯塔(中文版)</h2><table>
      <tr><td>机种<td>FC<td>类型<td>RPG<tr><td>厂商<td>Moss<td>容量<td>256K</table><img src="/snap/wg1.png">
      <p>${STORY}${MORE}</p><a href="/rom/wg.zip">点击下载</a>${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔',
    intro: `${STORY}${MORE}`,
    media: ['/rom/wg.zip', '/snap/wg1.png'],
  },
  'labels in elements of their own': {
    html: `<title>雾港灯塔_雾港灯塔官网_礼包_开服表_星游网页游戏</title>${SECTIONS}
      <h1>雾港灯塔</h1><img src="/g/wg.jpg" alt=雾港灯塔>
      <ul><li><em>游戏题材</em>魔幻<li><em>游戏类型</em>角色扮演<li><em>开发商</em>Moss</ul>
      <p><em>游戏简介</em>${STORY}</p>${FOOT}`,
    kind: 'resource',
    title: '雾港灯塔',
    intro: STORY,
    media: ['/g/wg.jpg'],
  },
  'a store whose description ends in a notice': {
    html: `<title>Fog Port on GoodGames.test</title>${ENGLISH_SECTIONS}<h1>Fog Port</h1>
      <div>-50% $19.99 $9.99</div><button>Add to cart</button><img src="/im/abc_product_card.jpg" alt="Fog Port">
      <div class=title>Description</div><div class=description><img src="/im/d1.gif">${BLURB}<br><br>${EXTRA}
      <p class=description__copyrights>© 2019 Moss. All rights reserved.</p></div>
      <div class=title>Why buy on GoodGames?</div>
      <p>DRM FREE. No activation or online connection required to play.</p><div>Genre:</div>
      <div><a href=/a>Adventure</a></div><div>Works on:</div><div>Windows</div>`,
    kind: 'resource',
    title: 'Fog Port',
    intro: `${BLURB}\n${EXTRA}`,
    media: ['/im/abc_product_card.jpg', '/im/d1.gif'],
  },
  'a score site': {
    html: `<title>Fog Port for PC Reviews - Metascore.test</title>${ENGLISH_SECTIONS}
      <h1>Fog Port</h1><span>PC</span><img src="/p/fog-98.jpg" alt="Fog Port Image">
      <ul><li><span>Publisher:</span> Moss<li><span>Release Date:</span> Mar 2, 2019<li><span>Summary:</span> <span>${BLURB}</span><li><span>Genre(s):</span> Adventure</ul>
      <h2>Critic Reviews</h2><p>Fog Port is a short but haunting game that stays with you.</p>`,
    kind: 'resource',
    title: 'Fog Port',
    intro: BLURB,
    media: ['/p/fog-98.jpg'],
  },
  "a fan wiki's page for the game": {
    html: `<title>Fog Port | Fog Port Wiki | Fanpedia</title>${menu('Explore Characters Chapters Items Community')}
      <h1>Fog Port</h1><div class=mw-parser-output><aside class=portable-infobox>
      <h2>Fog Port</h2><figure><a href="https://st.test/images/Cover.png/revision/latest?cb=1"><img src="https://st.test/images/Cover.png/revision/latest/scale-to-width-down/268?cb=1" width=268 height=380></a></figure>
      <h3>Developer</h3><div>Moss</div><h3>Platforms</h3><div>PC</div></aside>
      <p><b>Fog Port</b> is the first game in the series, released in 2019.</p><h2>Synopsis</h2>
      <p>${BLURB}</p></div>`,
    kind: 'resource',
    title: 'Fog Port',
    intro: 'Fog Port is the first game in the series, released in 2019.',
    media: ['https://st.test/images/Cover.png/revision/latest/scale-to-width-down/268?cb=1'],
  },
  'a caption that calls it a game': {
    html: `<title>Fog Port by Moss</title>${menu('Games Jams Community')}<h1>Fog Port</h1>
      <p>A downloadable game for Windows</p><div class="formatted_description"><p>${BLURB}</p><p>${EXTRA}</p>
      <h3>Controls</h3><p>WASD to move.</p></div>
      <h2>Download</h2><a href="javascript:void(0)">Download</a><strong>fogport-win.zip</strong>
      <div class=screenshot_list><a href="https://img.test/original/a.png"><img src="https://img.test/347x500/a.png"></a></div>`,
    kind: 'resource',
    title: 'Fog Port',
    intro: `${BLURB}\n${EXTRA}`,
    media: ['https://img.test/347x500/a.png', 'https://img.test/original/a.png'],
  },
  'a shelf named after a genre': {
    html: `<title>Adventure - GoodGames.test</title>${ENGLISH_SECTIONS}<h1>Adventure</h1>
      <p>Showing 1-8 of 312 games</p>${cards(ENGLISH_OTHERS, '<span>$9.99</span><button>Add to cart</button>')}`,
    kind: 'index',
  },
  'a shelf named after a console': {
    html: `<title>PlayStation 4 – Shoply</title>${ENGLISH_SECTIONS}<h1>PlayStation 4</h1>
      <p>Sort by: Best selling</p>${cards(ENGLISH_OTHERS, '<span>PS4</span><span>$19.99</span>')}<a href="?page=2">Next</a>`,
    kind: 'index',
  },
  'news whose headline opens with the name': {
    html: `<title>《雾港灯塔》销量突破十万_星游网</title>${SECTIONS}<h1>《雾港灯塔》销量突破十万</h1>
      <p>2019-05-02 10:00 来源：星游网 作者：小星 编辑：小星</p>
      <p>《雾港灯塔》是一款冒险游戏，今天开发商宣布其销量已经突破十万，玩家好评如潮。</p><p>${STORY}</p>${FOOT}`,
    kind: 'other',
  },
  "a fan wiki's page for a character": {
    html: `<title>The Keeper | Fog Port Wiki | Fanpedia</title>${menu('Explore Characters Chapters Items Community')}
      <h1>The Keeper</h1>
      <p><b>The Keeper</b> is a character in the game Fog Port. The player meets him in the last chapter.</p>`,
    kind: 'other',
  },
  "an encyclopedia's page for a studio": {
    html: `<title>Moss (company) - Openpedia</title><h1>Moss (company)</h1><table class=infobox>
      <tr><th>Industry<td>Video games<tr><th>Founded<td>2015</table>
      <p><b>Moss</b> is a British video game developer known for the adventure game Fog Port.</p>`,
    kind: 'other',
  },
  'an app whose description mentions games': {
    html: `<title>星游输入法下载_星游网</title>${SECTIONS}<h1>星游输入法</h1><p>大小：45M</p><p>类型：系统工具</p>
      <h3>应用介绍</h3>
      <p>星游输入法是一款好用的手机输入法，打游戏时也能快速回复。</p><a href=/a.apk>立即下载</a>${FOOT}`,
    kind: 'other',
  },
};
