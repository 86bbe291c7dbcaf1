// Pages that grow in one direction each. Every item has the class x.
const times = (size: number, make: (at: number) => string) =>
  Array.from({ length: size }, (_, at) => make(at)).join('');

const cell = (at: number) =>
  `<b>Size:</b> <a href="/g/${at}">Game ${at}</a> costs $${at}.50, and was made in 2010. <img src="${at}.jpg">`;
const card = (at: number) => `<div class="x" itemscope><h2>Title ${at}</h2><p>${cell(at)}</p>`;
const thing = (at: number) => `{"@type":"Game","name":"Game ${at}"}`;

export const WIDE: Record<string, (size: number) => string> = {
  cards: (size) => times(size, (at) => `${card(at)}</div>`),
  runs: (size) => times(size, (at) => `<h2 class="x">Title ${at}</h2><p>${cell(at)}</p>`),
  rows: (size) => `<table><tr><th>Name<th>Note${times(size, (at) => `<tr class="x"><td>${at}<td>${cell(at)}`)}`,
  columns: (size) =>
    `<table><tr>${times(size, (at) => `<th>Name ${at}`)}<tr>${times(size, (at) => `<td class="x">${cell(at)}`)}`,
  line: (size) => `<p>${times(size, (at) => `<span class="x">${cell(at)}</span>`)}`,
  data: (size) =>
    times(
      size,
      (at) => `<meta class="x" name="n${at}" content="${at}"><script type="application/ld+json">${thing(at)}</script>`,
    ) + `<script>window.x = [${times(size, (at) => `${thing(at)},`)}]</script>`,
};

export const DEEP: Record<string, (size: number) => string> = {
  blocks: (size) => times(size, card),
  empty: (size) => `${'<div class="x">'.repeat(size * 4)}<p>${cell(0)}`,
  inline: (size) => times(size, (at) => `<span class="x">${cell(at)}`),
  code: (size) => times(size, (at) => `<pre class="x">${cell(at)}`),
  lists: (size) => times(size, (at) => `<ul class="x"><li>${cell(at)}`),
  tables: (size) => times(size, (at) => `<table class="x"><tr><td>${at}<td>${cell(at)}`),
};
