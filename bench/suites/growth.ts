// Ten times the page should cost about ten times as much, for every function and selector form.
import { compile, parsePage } from 'weboql';

const SIZE = Number(process.env.GROWTH_SIZE ?? 1000);
/** Caches and the garbage collector account for a ratio up to about this. */
const TOLERATED = 30;

const cell = (at: number) =>
  `<b>Size:</b> <a href="/g/${at}">Game ${at}</a> costs $${at}.50, and was made in 2010. <img src="${at}.jpg">`;
const times = (size: number, make: (at: number) => string) =>
  Array.from({ length: size }, (_, at) => make(at)).join('');

const SHAPES: Record<string, (size: number) => string> = {
  wide: (size) => times(size, (at) => `<div class="x" itemscope><h2>Title ${at}</h2><p>${cell(at)}</p></div>`),
  deep: (size) => times(size, (at) => `<div class="x" itemscope><h2>Title ${at}</h2><p>${cell(at)}</p>`),
  bare: (size) => `${'<div class="x">'.repeat(size * 4)}<p>${cell(0)}`,
  table: (size) =>
    `<table><tr><th>Name<th>Note${times(size, (at) => `<tr class="x"><td>${at}<td>${cell(at)}`)}</table>`,
  line: (size) => `<p>${times(size, cell)}`,
};

const ON_THE_PAGE = `text html without("b") containing("game") sections("h2") field("none") pairs() blocks() denoise() noise()
  content() content({method:"rules"}) content({method:"plateau"}) content({method:"gupta"}) markdown() title() intro()
  media() kind() genre() meta() jsonld() microdata() state("x") records() records().align() entities("games") number()
  price() date() json() split() one("table").rows()`;
const ON_EACH = 'all("a") one("u") closest("main") is(":nth-child(2n)") path parent children until("hr") url';
/** Its result is as long as the text below each node, so only pages with little text can keep it short. */
const NESTED_TEXT = 'page.all(".x").text';
const SELECTORS = [
  'main div',
  'div div a',
  ':has(u)',
  ':has(~ u)',
  'u ~ *',
  ':nth-last-child(2)',
  ':nth-of-type(2)',
  ':lang(zh)',
  ':contains(none)',
  ':contains(2010)',
];

const QUERIES = [
  ...ON_THE_PAGE.split(/\s+/).map((step) => `page.${step}`),
  ...ON_EACH.split(' ').map((step) => `page.all(".x").${step}`),
  ...SELECTORS.map((css) => `page.all("${css}")`),
  'tails(page.all("a"))',
  'select n from n in page via ^* [it.tag = "a"]',
  'select n from n in page via ".x"*',
  'select b from a in page.all("a"), b in page.all("a") where a@href = b@href',
  'select count(a) from a in page.all("a") group by a.text order by text',
];

function milliseconds(query: string, html: string): number {
  const counting = compile(`count(${query})`);
  const once = () => {
    const page = parsePage(html);
    const before = process.cpuUsage();
    counting.run(page);
    const { user, system } = process.cpuUsage(before);
    return (user + system) / 1000;
  };
  const first = once();
  return first > 500 ? first : Math.min(first, once(), once());
}

export default function growth(): void {
  console.log(`\nCost of ${SIZE * 10} items over ${SIZE}. Shown: those over ${TOLERATED}x and 20 ms.`);
  let within = 0;
  let tried = 0;
  for (const [shape, make] of Object.entries(SHAPES)) {
    const [small, large] = [make(SIZE), make(SIZE * 10)];
    for (const query of shape === 'deep' ? QUERIES : [...QUERIES, NESTED_TEXT]) {
      tried++;
      try {
        const [before, after] = [milliseconds(query, small), milliseconds(query, large)];
        if (after < 20 || after / before <= TOLERATED) within++;
        else
          console.log(
            `  ${shape.padEnd(6)}${(after / before).toFixed(0).padStart(5)}x ${after.toFixed(0).padStart(7)} ms  ${query}`,
          );
      } catch (error) {
        console.log(`  ${shape.padEnd(6)}refused: ${query}: ${(error as Error).message.split('\n')[0]}`);
      }
    }
  }
  console.log(`  ${within} of ${tried} stay within it`);
}
