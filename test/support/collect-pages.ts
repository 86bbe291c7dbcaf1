// Small pages of the three kinds, for collecting.
export const INTRO =
  'Star Miner is a puzzle game in which you dig through falling asteroids, collect crystals and upgrade your ship. ' +
  'Play through forty levels, alone or with a friend.';

export const gamePage = (title = 'Star Miner', intro = INTRO) => `<!doctype html><html lang="en"><head>
<title>${title} - Play Free Online Games | Arcade Example</title>
<script type="application/ld+json">${JSON.stringify({ '@type': 'VideoGame', name: title, genre: 'Puzzle' })}</script>
<meta property="og:image" content="/covers/star-miner.jpg"></head>
<body><nav><a href="/">Home</a> <a href="/new">New games</a></nav>
<main><h1>${title}</h1><img src="/covers/star-miner.jpg" width="640" height="360" alt="${title}">
<a class="play" href="/play/star-miner">Play now</a>
<h2>About this game</h2><p>${intro}</p></main>
<footer>Copyright Arcade Example</footer></body></html>`;

const card = (_, at) => `<li><a href="/game/${at}"><img src="/covers/${at}.jpg" alt="">Puzzle game ${at}</a></li>`;

export const INDEX_PAGE = `<title>All puzzle games | Arcade Example</title><h1>Puzzle games</h1>
<ul>${Array.from({ length: 40 }, card).join('')}</ul><a href="?page=2">Next</a>`;

export const OTHER_PAGE = `<title>Privacy policy</title><h1>Privacy policy</h1>
<p>We keep your address for thirty days, and share it with nobody. Write to us to have it removed sooner.</p>`;
