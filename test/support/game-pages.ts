// Small pages in the layouts that game sites use, each with what should be read from it.
const links = (...names) => names.map((name, at) => `<li><a href="/p/${at}.html">${name}</a></li>`).join('');
const cards = (...names) =>
  names.map((name, at) => `<li><a href="/g/${at}.html"><img src="/t/${at}.jpg">${name}</a></li>`).join('');
const MENU = `<ul>${links('首页', '单机游戏', '手机游戏', '新闻', '攻略', '软件', '排行榜', '专题', '论坛', '礼包', '开服表', '视频')}</ul>`;
const ENGLISH_MENU = `<ul>${links('Home', 'Store', 'Games', 'News', 'Forum', 'Charts', 'Tags', 'Help', 'Join', 'Log in', 'Cart', 'Blog')}</ul>`;
const OTHERS = cards('星际农夫', '纸船远航', '灯塔谜案', '小镇邮差', '糖果工厂', '云端赛跑');

export const GAME_PAGES = {
  'a bold name and a cue, with no head': {
    html: '<b>找不同</b><br>游戏介绍：找出两幅图的五处差别',
    kind: 'resource',
    title: '找不同',
    intro: '找出两幅图的五处差别',
    media: [],
  },
  'a name in 《》 and a cue on its own line': {
    html: '<p>《拼音岛》</p><p>介绍</p><p>听读音，选出正确的声母和韵母。</p><embed src="a.swf">',
    kind: 'resource',
    title: '拼音岛',
    intro: '听读音，选出正确的声母和韵母。',
    media: ['a.swf'],
  },
  'labels in table cells': {
    html: `<title>无标题文档</title><table><tr><td>游戏名称<td>七巧板<td rowspan=3><img src="q.gif"><tr><td>类　型<td>益智
      <tr><td>游戏介绍<td>用七块板拼出图案<tr><td><a href="q.EXE">下载</a></table>`,
    kind: 'resource',
    title: '七巧板',
    intro: '用七块板拼出图案',
    genre: '益智',
    media: ['q.EXE', 'q.gif'],
  },
  'labels in lenticular brackets, in a forum post': {
    html: `<title>[下载]《迷宫鼠》硬盘版 - 单机游戏区 - 老友论坛</title>${MENU}<table><td>【游戏名称】：迷宫鼠<br>【游戏类型】：动作<br>
      【游戏简介】<br>带着小老鼠穿过三十座迷宫，别让猫发现。<br>【配置要求】<br>内存64兆，硬盘空间二百兆以上。</table>`,
    kind: 'resource',
    title: '迷宫鼠',
    intro: '带着小老鼠穿过三十座迷宫，别让猫发现。',
    genre: '动作',
  },
  'large type under a title that is only the site': {
    html: `<title>Kids Corner</title><img src="logo.gif"><center><font size=6>Word Ladder</font><p>Change one letter at a time to climb.</p>
      <embed src="top.swf" width=468 height=60><object width=550 height=400><param name=movie value=ladder.swf></object></center>
      <p>Copyright 2003 Kids Corner</p>`,
    title: 'Word Ladder',
    intro: 'Change one letter at a time to climb.',
    media: ['ladder.swf'],
  },
  'a guide when there is no description': {
    html: '<h2>推箱子</h2><p>攻略：先把角落里的箱子推出来，再处理中间的。</p>',
    title: '推箱子',
    intro: '先把角落里的箱子推出来，再处理中间的。',
  },
  'a portal whose script writes the game': {
    html: `<title>企鹅滑冰,企鹅滑冰小游戏,99小游戏 www.example.com</title><meta name=description content="99小游戏为您提供企鹅滑冰在线玩，更多好玩的尽在99。">
      <script>var gamePath = "/swf/ice.swf";</script>${MENU}<div class="intr"><h1><a href="/flash/7.htm">企鹅滑冰</a></h1>
      <div>分类：<a href="/c/3">体育</a> | 大小：2.1M | 日期：2012-01-05</div><b>介绍：</b><font>帮小企鹅躲开冰窟窿，一路滑到终点吧！</font></div>
      <div><b>操作指南</b><p>方向键控制移动，空格键跳跃。</p></div><ul>${OTHERS}</ul>`,
    kind: 'resource',
    title: '企鹅滑冰',
    intro: '帮小企鹅躲开冰窟窿，一路滑到终点吧！',
    genre: '体育',
    media: ['/swf/ice.swf'],
  },
  'a download site with tabs and sales words': {
    html: `<title>山海商队手游下载-山海商队官方正版下载v1.0.3 安卓版-青禾下载</title>${MENU}<p>当前位置：<a href="/">首页</a> > <a href="/y">安卓游戏</a> >
      <a href="/j">模拟经营</a> > 山海商队 v1.0.3 安卓版</p><div><img src="/up/1.png" alt="山海商队"><h1>山海商队官方正版 <span>v1.0.3 安卓版</span></h1>
      <span>大小：88MB</span><span>语言：中文</span></div><ul><li>游戏介绍<li>游戏截图<li>下载地址</ul>
      <div id="content"><p>组建商队，在九州之间低买高卖，还要提防山路上的妖怪。</p><p>每座城的物价都随季节变化。</p><h3>山海商队游戏特色</h3><p>1、水墨画风，处处是景。</p></div>
      <ul>${OTHERS}</ul>`,
    kind: 'resource',
    title: '山海商队',
    genre: '模拟经营',
    media: ['/up/1.png'],
    intro: '组建商队，在九州之间低买高卖，还要提防山路上的妖怪。\n每座城的物价都随季节变化。',
  },
  'a catalogue with reviews and no description': {
    html: `<title>雾港 (书影库)</title><meta name=description content="雾港的介绍、评价、攻略、视频和图片。">${MENU}<h1>雾港</h1>
      <a href="/l/9.jpg"><img src="/m/9.jpg"></a><dl><dt>类型:<dd><a href="/g">游戏</a> / <a href="/a">冒险</a><dt>平台:<dd>PC<dt>开发商:<dd>苔藓工作室</dl>
      <h2>短评</h2><ul class="comment-list"><li><p>雾港是一款让我熬了三个通宵的游戏，结局太好了。</p></ul>`,
    kind: 'resource',
    title: '雾港',
    intro: null,
    genre: '冒险',
  },
  'a database with a badge in its heading': {
    html: `<title>星の庭 | 番组目录</title>${MENU}<h1><a href="/subject/5">星の庭</a> <small>游戏</small></h1>
      <ul id="infobox"><li><span>平台: </span>PS4<li><span>游戏类型: </span>AVG<li><span>发行日期: </span>2019-04-01</ul>
      <div id="subject_summary">少女在废弃的天文台醒来。<br>她只记得一颗星星的名字。</div>`,
    kind: 'resource',
    title: '星の庭',
    intro: '少女在废弃的天文台醒来。\n她只记得一颗星星的名字。',
    genre: 'AVG',
  },
  'an encyclopedia, whose lead outranks its plot': {
    html: `<title>Salt Road (video game) - Openpedia</title>${ENGLISH_MENU}<h1><i>Salt Road</i> (video game)</h1><div>
      <table class="infobox"><tr><td><a href="/File:Salt.jpg"><img src="/salt.jpg" width=220 height=300></a><tr><th>Developer(s)<td>Moss
      <tr><th>Genre(s)<td><a href="/s">Strategy</a><a href="/r">Roguelike</a></table>
      <p><b>Salt Road</b> is a 2019 strategy video game about desert caravans.</p><p>It sold well in its first year.</p>
      <h2>Plot</h2><p>A trader inherits three camels and a debt, and sets out across the dunes to pay it before the rains.</p></div>`,
    kind: 'resource',
    title: 'Salt Road',
    genre: 'Strategy, Roguelike',
    media: ['/salt.jpg'],
    intro: 'Salt Road is a 2019 strategy video game about desert caravans.\nIt sold well in its first year.',
  },
  "an independent maker's page": {
    html: `<title>Moth Lamp by mossworks</title><h1 class="game_title">Moth Lamp</h1><div class="formatted_description">
      <p>Guide a moth home through a town full of lights.</p><h3>Features</h3><ul><li>Twelve levels<li>No timer</ul></div>
      <table><tr><td>Platforms<td>Windows<tr><td>Genre<td>Platformer</table><div class="screenshot_list"><img src="/s1.png"></div>`,
    kind: 'resource',
    title: 'Moth Lamp',
    genre: 'Platformer',
    media: ['/s1.png'],
    intro: 'Guide a moth home through a town full of lights.\nFeatures\nTwelve levels\nNo timer',
  },
  'a browser game whose h1 is the logo': {
    html: `<title>Bubble Post - Play Online on Recess Arcade</title><h1><a href="/">Recess Arcade</a></h1>${ENGLISH_MENU}<h2>Bubble Post</h2>
      <iframe id="game-frame" src="/run/bubble/index.html"></iframe><h3>About Bubble Post</h3>
      <p>Sort the mail before the bubbles pop. <a href="#">Read more</a></p><h3>Controls</h3><p>Drag with the mouse to sort.</p>`,
    kind: 'resource',
    title: 'Bubble Post',
    intro: 'Sort the mail before the bubbles pop.',
    media: ['/run/bubble/index.html'],
  },
  'a description with subheadings': {
    html: `<h1>Kite Rally</h1><h2>About the game</h2><p>Race kites over the cliffs.</p><h3>Ride the wind</h3>
      <p>Every gust is simulated, so no lap repeats.</p><h2>Awards</h2><p>It won a prize at a small festival.</p>`,
    intro: 'Race kites over the cliffs.\nRide the wind\nEvery gust is simulated, so no lap repeats.',
  },
  "a description that is only the site's pitch": {
    html: `<title>Play Kite Rally Online | Recess Arcade</title><p>© Recess Arcade</p>
      <meta name=description content="Kite Rally is waiting for you and your friends at Recess Arcade.">`,
    title: 'Kite Rally',
    intro: null,
  },
  'a page that scripts have yet to fill': {
    html: `<title>Tin Soldier Free Download</title><meta property="og:image" content="/tin.jpg"><div id="app"></div>
      <script type="application/ld+json">{"@type":"SoftwareApplication","applicationCategory":"GameApplication","name":"Tin Soldier",
      "description":"<p>March a wind-up army across the nursery &amp; beyond.</p>"}</script>`,
    kind: 'resource',
    title: 'Tin Soldier',
    intro: 'March a wind-up army across the nursery & beyond.',
    media: ['/tin.jpg'],
  },
  'a shop with no description': {
    html: `<title>Buy Kite Rally (PS4) | Cartridge Hut</title><meta name=description content="Buy Kite Rally at the lowest price.">${ENGLISH_MENU}
      <h1>Kite Rally (PS4)</h1><p>Orders placed before noon are sent on the same day, and returns are free for a month.</p>
      <ul><li>Platform: PlayStation 4<li>Publisher: Moss<li>Condition: used</ul><button>Add to cart</button>${ENGLISH_MENU}`,
    kind: 'resource',
    title: 'Kite Rally',
    intro: null,
    genre: null,
  },
  'a name that ends in a sales word': {
    html: '<title>Harbor Online - Game Shelf</title><h1>Harbor Online</h1><p>Harbor Online is a trading game for many players.</p>',
    kind: 'resource',
    title: 'Harbor Online',
  },
  'a name with a dash and a list word in it': {
    html: `<title>Top Spin - Winter Games on Shelf</title><meta property="og:site_name" content="Shelf">${ENGLISH_MENU}<h1>Top Spin - Winter Games</h1>
      <p>Developer: Moss</p><p>Genre: Sports</p><h2>Description</h2><p>Top Spin - Winter Games is a sports game with six events.</p>`,
    kind: 'resource',
    title: 'Top Spin - Winter Games',
  },
  'a category': {
    html: `<title>益智小游戏_99乐园</title>${MENU}<ul>${OTHERS}</ul><a href="/2">下一页</a>`,
    kind: 'index',
  },
  'a list with no head': {
    html: `<ul>${links('拼图游戏', '数学游戏', '识字游戏', '英语游戏', '迷宫', '找不同')}</ul>`,
    kind: 'index',
  },
  'a list whose entries have descriptions': {
    html: `<title>卡牌手游大全-青禾下载</title><h1>卡牌手游大全</h1>${['甲', '乙', '丙', '丁', '戊']
      .map(
        (name) =>
          `<div><a href="/g"><img src="a.jpg">${name}传</a><p>类型：卡牌 大小：9MB</p><p class="desc">${name}传是一款卡牌游戏，快来下载。</p></div>`,
      )
      .join('')}`,
    kind: 'index',
  },
  'news about a game': {
    html: `<title>《雾港》续作公布，明年春季发售_青禾游戏</title>${MENU}<h1>《雾港》续作公布，明年春季发售</h1><p>来源：本站 作者：编辑部</p>
      <p>《雾港》是一款冒险游戏，开发商今天公布了它的续作。</p>`,
    kind: 'other',
  },
  'a guide to a game': {
    html: `<title>雾港第三章怎么过_青禾游戏</title>${MENU}<h1>雾港第三章怎么过</h1><p>雾港是一款冒险游戏，很多玩家卡在第三章，下面是过关方法。</p>`,
    kind: 'other',
  },
  'a review': {
    html: `<title>Salt Road review | Game Shelf</title>${ENGLISH_MENU}<h1>Salt Road review</h1><p>Salt Road is a strategy game that asks for patience.</p>`,
    kind: 'other',
  },
  'a program on a game site': {
    html: `<title>随手账下载_青禾游戏</title>${MENU}<h1>随手账</h1><p>类型：理财 大小：9MB</p><h2>软件介绍</h2><p>随手账是一款记账软件，三秒记完一笔。</p>`,
    kind: 'other',
  },
  'a film': {
    html: `<title>Salt Road (2019)</title><h1>Salt Road</h1><p>Genre: Action, Adventure</p><p>Released: 2019</p><h2>Synopsis</h2>
      <p>A trader crosses the desert to pay a debt.</p>`,
    kind: 'other',
  },
  'an empty page': { html: '', kind: 'other', title: null, intro: null, genre: null, media: [] },
};
