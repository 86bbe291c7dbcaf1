// Flash portals and download sites as they were built around 2005, each with what should be read from it.
import { bar, eachName, ENGLISH_OTHERS, menu, OTHERS } from './game-page-parts.ts';

const cards = (names) =>
  eachName(names, (name, at) => `<td><a href="/g${at}.htm"><img src="/pic/${at}.jpg"><br>${name}</a>`).join('');
const swf = (url, width = 550, height = 400) =>
  `<object width=${width} height=${height}><param name=movie value="${url}"><embed src="${url}" width=${width} height=${height}></object>`;

const ENGLISH_SECTIONS = 'Home Action Puzzle Racing Sports Strategy Shooting Multiplayer';
const TOP = `<table><tr><td><a href="/"><img src="/images/top.gif" width=180 height=60></a>
  <td><embed src="/ad/468x60.swf" width=468 height=60><td><a href="#">设为首页</a><br><a href="#">加入收藏</a></table>
  <table><tr><td>${bar('首页 动作游戏 益智游戏 体育游戏 射击游戏 冒险游戏 棋牌游戏 儿童游戏')}</table>`;
const FOOT = `<table><tr><td>${bar('关于我们 联系方式 广告服务 友情链接')}<br>Copyright 2003-2008 方块乐园 版权所有
  <br>本站游戏均来自网络，如有侵权请来信告知。</table>`;
const ENGLISH_FOOT = `<div>${menu('About Privacy Terms Contact')}<p>© 2012 Pixel Pier.</p></div>`;
const STORY = '小青蛙要过河找妈妈，每片荷叶上都有一个拼音，只有跳到正确的荷叶上才不会掉进水里。';
const MORE = '一共二十关，越往后速度越快，快来试试吧！';
const BLURB =
  'Guide a paper boat through flooded streets, dodging drains and collecting lost buttons before the rain stops.';

export const FLASH_PAGES = {
  'a table layout with the description under the player': {
    html: `<title>方块乐园--Flash小游戏--青蛙过河</title>${TOP}<table>
      <tr><td width=160><b>热门游戏</b><br>${bar(OTHERS).replaceAll('|', '<br>')}<td><table>
      <tr><td>当前位置：${bar('首页 益智游戏').replace('|', '&gt;&gt;')} &gt;&gt; 青蛙过河
      <tr><td align=center>${swf('../swf/1024.swf')}<tr><td>${STORY}</table></table>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: STORY,
    media: ['../swf/1024.swf'],
  },
  'a download site that also links to its tools': {
    html: `<title>青蛙过河 V1.2 简体中文版 - 教育游戏 - 蓝天软件站</title>${TOP}<table>
      <tr><td colspan=2><font size=3><b>青蛙过河 V1.2 简体中文版</b></font><tr><td>软件大小：<td>3.2 MB
      <tr><td>软件语言：<td>简体中文<tr><td>软件类别：<td>国产软件 / 免费版 / 益智游戏
      <tr><td>运行环境：<td>Win9x/NT/2000/XP<tr><td>界面预览：<td><a href="/pic/qw.jpg">点击查看</a></table>
      <table><tr><td><b>∷软件简介∷</b><tr><td>　　${STORY}<br>　　${MORE}<tr><td><b>∷下载地址∷</b>
      <tr><td><a href="http://dl.test/thunder5.exe">迅雷高速下载器</a><br><a href="/down.asp?id=77&no=1">电信下载</a> <a href="/down.asp?id=77&no=2">网通下载</a>
      <tr><td><b>∷下载说明∷</b>
      <tr><td>为了达到最快的下载速度，推荐使用<a href="/soft/flashget.exe">网际快车</a>下载本站软件。请使用<a href="/soft/wrar351sc.exe">WinRAR</a>解压。</table>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: `${STORY}\n${MORE}`,
    media: ['/down.asp?id=77&no=1', '/down.asp?id=77&no=2', '/pic/qw.jpg'],
  },
  "a page made by Flash's own publisher": {
    html: `<title>青蛙过河</title><body bgcolor=#ffffcc><center><font size=5>青蛙过河</font><br>
      <script>AC_FL_RunContent('codebase','http://x.test/swflash.cab','width','550','height','400','src','flash/frog','quality','high','movie','flash/frog');</script>
      <p>玩法：${STORY}<p><a href="javascript:window.close()">关闭窗口</a>`,
    kind: 'resource',
    title: '青蛙过河',
    intro: STORY,
    media: ['flash/frog.swf'],
  },
  'a script that holds the path of the game': {
    html: `<title>青蛙过河_方块小游戏</title>${TOP}
      <script>var str1="/upload_swf/2008/0412/7.swf"; var _w=640,_h=480; showFlash(str1);</script>
      <div class="m_l"><h2>青蛙过河</h2><div id="swfdiv"></div><div class="box">
      <div class="hd"><span>游戏介绍</span><span>操作指南</span></div><div class="bd"><div>${STORY}</div>
      <div style="display:none">鼠标点击荷叶即可跳跃，点击右上角暂停。</div></div></div></div><table>
      <tr>${cards(OTHERS)}</table>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: STORY,
    media: ['/upload_swf/2008/0412/7.swf'],
  },
  'traditional characters': {
    html: `<title>青蛙過河 - 遊戲天堂</title><div>${menu('首頁 動作遊戲 益智遊戲 射擊遊戲')}</div>
      <h1>青蛙過河</h1><iframe src="/gamefile/1024/index.html" width=800 height=600></iframe>
      <div><b>遊戲說明：</b>小青蛙要過河找媽媽，只有跳到正確的荷葉上才不會掉進水裡。<br><b>遊戲操作：</b>滑鼠左鍵點擊荷葉，空白鍵暫停。<br><b>過關條件：</b>到達對岸即可過關。</div>`,
    kind: 'resource',
    title: '青蛙過河',
    intro: '小青蛙要過河找媽媽，只有跳到正確的荷葉上才不會掉進水裡。',
    media: ['/gamefile/1024/index.html'],
  },
  'a welcome for a title, and a spaced-out cue': {
    html: `<title>欢迎光临方块乐园</title>${TOP}<table><tr><td class=bt>青蛙过河</td>
      <tr><td>${swf('flashgame/qwgh.swf', 600, 450)}
      <tr><td><a href="flashgame/qwgh.swf">全屏游戏</a> <a href="flashgame/qwgh.rar">下载</a>
      <tr><td>简　介：${STORY}</table>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: STORY,
    media: ['flashgame/qwgh.swf', 'flashgame/qwgh.rar'],
  },
  "a portal's article whose headline has a prefix": {
    html: `<title>Flash游戏：青蛙过河_游戏频道_方块网</title>${TOP}<div id=artibody><h1>Flash游戏：青蛙过河</h1>
      <div>http://www.fangkuai.test 2006年05月12日 10:21 方块游戏</div><p>　　游戏介绍：${STORY}</p>
      <p>　　操作：方向键控制移动，空格跳跃。</p>
      <center>${swf('http://image.test/game/2006/frog.swf')}</center></div>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: STORY,
    media: ['http://image.test/game/2006/frog.swf'],
  },
  'a game with a link to the Flash player': {
    html: `<title>青蛙过河_方块小游戏</title>${TOP}
      <h1>青蛙过河</h1><object data="/swf/loader.swf?game=/swf/1024.swf" width=100% height=100%></object>
      <p>【游戏介绍】<br>${STORY}<br>【操作说明】<br>鼠标点击荷叶，空格暂停游戏。</p>
      <p>如果无法显示游戏，请<a href="/soft/install_flash_player.exe">下载Flash播放器</a>。</p>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: STORY,
    media: ['/swf/loader.swf?game=/swf/1024.swf'],
  },
  'an embed that a script writes': {
    html: `<title>青蛙过河 - 小游戏</title>${TOP}<h1>青蛙过河</h1>
      <script>document.write('<embed src="/f/2009/qw.swf" width="550" height="400"></embed>')</script>
      <p>游戏简介：暂无</p><div>网友评论：<p>太好玩了，我玩了一个下午都没有过关，有没有人教教我。</p></div>${FOOT}`,
    kind: 'resource',
    title: '青蛙过河',
    intro: null,
    media: ['/f/2009/qw.swf'],
  },
  'a canvas with a caption': {
    html: `<title>Paper Boat | Math Games for Kids | Number Nook</title>
      <div>${menu('Home Addition Subtraction Fractions')}</div><div class=wrap>
      <h1>Paper Boat</h1><canvas id=c></canvas><p>Grades 1-3</p>
      <p>In this game, children steer a boat to the right answer to practice addition facts to 20.</p>
      <p><b>Common Core Standards:</b> 1.OA.6, 2.OA.2</p></div>${ENGLISH_FOOT}`,
    kind: 'resource',
    title: 'Paper Boat',
    intro: 'In this game, children steer a boat to the right answer to practice addition facts to 20.',
    media: [],
  },
  'a Flash emulator': {
    html: `<title>Paper Boat Game - Play online at Z9.test</title><div class=navbar>${menu(ENGLISH_SECTIONS)}</div>
      <div class=item><h1>Paper Boat</h1><div id=ruffle></div>
      <script>window.RufflePlayer.newest().createPlayer().load({url:"https://cdn.test/f/pb.swf"})</script>
      <h2>Game details</h2><div>${BLURB}</div><div>Category: <a href=/r>Driving & Racing</a></div>
      <div>Added on 12 May 2011</div></div>${ENGLISH_FOOT}`,
    kind: 'resource',
    title: 'Paper Boat',
    intro: BLURB,
    media: ['https://cdn.test/f/pb.swf'],
  },
  'a table of downloads, each described': {
    html: `<title>棋牌游戏 - 蓝天软件站</title>${TOP}<table>
      <tr><td>软件名称<td>更新时间<td>大小<td>人气${OTHERS.split(' ')
        .map(
          (name, at) => `
      <tr><td><a href=/soft/${at}.htm>${name} V1.${at}</a><td>2006-05-0${at + 1}<td>2MB<td>12${at}
      <tr><td colspan=4>${name}是一款经典的休闲游戏，画面精美，操作简单。`,
        )
        .join('')}</table>页次：1/12 <a href=2.htm>下一页</a>${FOOT}`,
    kind: 'index',
  },
  'a front page with one game featured': {
    html: `<title>Pixel Pier - Play Free Online Games</title>${menu(ENGLISH_SECTIONS)}<h2>Featured</h2>
      <p>Paper Boat is a racing game where you sail down the street.</p><table>
      <tr>${cards(ENGLISH_OTHERS + ' ' + ENGLISH_OTHERS)}</table>${ENGLISH_FOOT}`,
    kind: 'index',
  },
  "a school site's list": {
    html: `<title>教学游戏 - 阳光教育资源网</title>${bar('首页 课件 教案 试题 教学游戏')}<br>当前位置：首页 > 教学游戏
      <ul>${OTHERS.split(' ')
        .map((name, at) => `<li><a href=/a/${at}.htm>${name}</a> 2007-03-0${at + 1}`)
        .join('')}</ul>${FOOT}`,
    kind: 'index',
  },
  'a Flash song': {
    html: `<title>两只老虎 - Flash儿歌 - 方块乐园</title>${TOP}<h1>两只老虎</h1>${swf('/mtv/laohu.swf')}
      <p>歌词：两只老虎，两只老虎，跑得快，跑得快。</p>${FOOT}`,
    kind: 'other',
  },
};
