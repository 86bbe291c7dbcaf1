// A generated site in which a tenth of the pages are games, among news, a forum and much that goes wrong.
import { gzipSync } from 'node:zlib';

/** A fixed sequence, so that every run meets the same site. */
function randomBelow() {
  let state = 1;
  return (limit) => (state = (state * 48_271) % 2_147_483_647) % limit;
}

const link = ([href, text]) => `<li><a href="${href}">${text}</a></li>`;
const list = (links) => `<ul>${links.map(link).join('')}</ul>`;

const MENU = list([
  ['/', 'Home'],
  ['/s/news/0', 'Latest'],
  ['/s/talk/0', 'Community'],
  ['/s/play/0', 'Games'],
  ['/private/admin', 'Staff'],
]);

const layout = (title, body, links) =>
  `<!doctype html><title>${title}</title><nav>${MENU}</nav><main><h1>${title}</h1>${body}${list(links)}</main>`;

const PROSE =
  '<p>The council met on Tuesday to discuss the new bridge, and agreed to look at the costs again in spring.</p>';

const gameBody = (id) =>
  `<img src="/shots/${id}.jpg" width="640" height="480" alt="Screenshot">
  <p>Star Quest ${id} is a puzzle game in which you steer a small ship through forty levels of drifting rocks, collect
  crystals and unlock new engines. Play with the arrow keys, and press space to fire.</p>
  <dl><dt>Genre</dt><dd>Puzzle</dd><dt>Platform</dt><dd>Windows</dd><dt>Developer</dt><dd>Small Studio</dd></dl>
  <a href="/files/${id}.exe">Download the game</a>`;

const CHINESE_BODY = '<p>游戏介绍：这是一款益智小游戏，玩家驾驶飞船穿过四十个关卡，收集水晶。</p><p>游戏类型：益智</p>';

/** Node decodes GBK but does not encode it, so the table is read backwards. */
const GBK = new Map();
for (let code = 0xa1a1; code < 0xf7ff; code++) {
  const bytes = [code >> 8, code & 0xff];
  GBK.set(new TextDecoder('gbk').decode(Uint8Array.from(bytes)), bytes);
}
const toGbk = (text) => Buffer.from([...text].flatMap((each) => GBK.get(each) ?? each.charCodeAt(0)));

const range = (length, make) => Array.from({ length }, (_, at) => make(at));

const LIST_LENGTH = 20;

/**
 * `pages` maps each path to its HTML and links, and `games` lists the paths of games. Items of all kinds share one
 * shape of address, and most links to games do not say so. A twentieth of the games are in no list.
 */
export function generateSite(size) {
  const random = randomBelow();
  const pages = new Map();
  const add = (path, title, body, links) =>
    pages.set(path, { html: layout(title, body, links), links: links.map(([href]) => href) });

  const count = Math.floor((size * LIST_LENGTH) / (LIST_LENGTH + 1)) - 2;
  const items = range(count, (id) => ({ id, path: `/item/${id}`, section: id % 2 ? 'news' : 'talk' }));
  const games = items.filter(({ id }) => id % 9 === 4).slice(0, size / 10);
  for (const game of games) game.section = 'play';
  const others = items.filter(({ section }) => section !== 'play');
  const anchor = ({ id, path, section }) => [
    id % 13 === 0 ? `/old/${id}` : path,
    section === 'play' ? `Star Quest ${id}` : `Bridge report ${id}`,
  ];
  const some = (from, length) => range(length, () => anchor(from[random(from.length)]));

  const unlisted = games.filter((_game, at) => at % 20 === 19);
  for (const { id, path } of others) add(path, `Bridge report ${id}`, PROSE.repeat(3), some(others, 5));
  for (const [at, { id, path }] of games.entries()) {
    const related = [...some(games, 2), anchor(games[(at + 1) % games.length])];
    if (at % 10 === 3) add(path, `星际探险${id}`, CHINESE_BODY, related);
    else add(path, `Star Quest ${id}`, gameBody(id), related);
  }
  for (const [section, title] of Object.entries({ news: 'Latest', talk: 'Community', play: 'All games' })) {
    const listed = items.filter((item) => item.section === section && !unlisted.includes(item));
    for (let page = 0; page * LIST_LENGTH < listed.length; page++) {
      const links = listed.slice(page * LIST_LENGTH, (page + 1) * LIST_LENGTH).map(anchor);
      if ((page + 1) * LIST_LENGTH < listed.length) links.push([`/s/${section}/${page + 1}`, 'Next']);
      add(`/s/${section}/${page}`, title, '', links);
    }
  }
  while (pages.size < size - 1) add(`/misc/${pages.size}`, 'Notice', PROSE, []);
  const notices = [...pages.keys()].filter((path) => path.startsWith('/misc/'));
  const traps = ['/gone', '/loop/a', '/drip', '/bomb', '/private/game'];
  add(
    '/',
    'Town site',
    PROSE,
    [...traps, ...notices].map((path) => [path, 'Notice']),
  );
  for (const page of pages.values()) page.links.unshift('/', '/s/news/0', '/s/talk/0', '/s/play/0');
  return { pages, games: games.map(({ path }) => path) };
}

/** Where a path of the site redirects to, if it does. */
export const redirectOf = (path) =>
  ({ '/loop/a': '/loop/b', '/loop/b': '/loop/a' })[path] ??
  (path.startsWith('/old/') ? `/item/${path.slice(5)}` : null);

/** 100 MB of zeros, as 100 gzip members. */
const BOMB = Buffer.concat(Array(100).fill(gzipSync(Buffer.alloc(1 << 20))));

/** The request handler of a site. One page in fifty first answers 429. */
export function handlerFor({ pages }) {
  const refused = new Set();
  return ({ url: path }, response) => {
    const send = (status, body, headers) =>
      response.writeHead(status, { 'content-type': 'text/html', ...headers }).end(body);
    const html = pages.get(path)?.html;
    if (path === '/robots.txt') return send(200, 'User-agent: *\nDisallow: /private/');
    if (path === '/private/game') return send(200, layout('Secret Quest', gameBody(0), []));
    if (path === '/bomb') return send(200, BOMB, { 'content-encoding': 'gzip' });
    if (path === '/drip') {
      const timer = setInterval(() => response.write('<p>'), 100);
      return response.on('close', () => clearInterval(timer));
    }
    if (redirectOf(path) !== null) return send(301, '', { location: redirectOf(path) });
    if (html === undefined) return send(404, layout('Star Quest not found', gameBody(0), []));
    if (/(?:22|72)$/.test(path) && !refused.has(path)) {
      refused.add(path);
      return send(429, '', { 'retry-after': '0' });
    }
    return html.includes('游戏')
      ? send(200, toGbk(html), { 'content-type': 'text/html; charset=gbk' })
      : send(200, html);
  };
}

/** The paths that a breadth-first crawl asks for, in order. */
export function breadthFirst({ pages }) {
  const order = new Set(['/']);
  for (const path of order) {
    const next = redirectOf(path) === null ? (pages.get(path)?.links ?? []) : [redirectOf(path)];
    for (const each of next) if (!each.startsWith('/private/')) order.add(each);
  }
  return [...order];
}

/** How many of these requests it took to ask for nine games in ten. */
export function fetchesForMostGames(paths, { games }) {
  const missing = new Set(games);
  return 1 + paths.findIndex((path) => missing.delete(path) && missing.size <= games.length / 10);
}
