// Ten times the page should cost about ten times the time and memory, for every function and selector form.
import { GCProfiler, getHeapStatistics } from 'node:v8';
import { compile, parsePage, QueryError } from 'weboql';
import { DEEP, WIDE } from '../growth/pages.ts';
import { QUERIES } from '../growth/queries.ts';
import { cpuMilliseconds } from '../harness.ts';

const SIZE = Number(process.env.GROWTH_SIZE ?? 1000);
const ONLY = new RegExp(process.env.GROWTH_ONLY ?? '');
/** Linear is 10, and quadratic 100. */
const TOLERATED = 15;
/** Less than this is too little to measure. */
const FLOOR = { ms: 5, MB: 1 };

const UNITS = ['ms', 'MB'] as const;

type Cost = typeof FLOOR;

const bytesIn = (heap: { usedHeapSize: number; externalMemory: number }) => heap.usedHeapSize + heap.externalMemory;

function bytesNow(): number {
  const { used_heap_size, external_memory } = getHeapStatistics();
  return used_heap_size + external_memory;
}

/** The memory is all that the work allocates, which bounds its peak. */
function costOf(work: () => void): Cost {
  const profiler = new GCProfiler();
  profiler.start();
  const before = bytesNow();
  const ms = cpuMilliseconds(work);
  let allocated = bytesNow() - before;
  for (const { beforeGC, afterGC } of profiler.stop().statistics) {
    allocated += bytesIn(beforeGC.heapStatistics) - bytesIn(afterGC.heapStatistics);
  }
  return { ms, MB: allocated / 2 ** 20 };
}

/** The least of three runs over fresh copies of a page, which have nothing remembered yet. */
function measure(query: string, html: string, copies: number): Cost {
  const counting = compile(`count(${query})`);
  const least = { ms: Infinity, MB: Infinity };
  for (let run = 0; run < 3 && !(run > 0 && least.ms > 1000); run++) {
    const pages = Array.from({ length: copies }, () => parsePage(html));
    globalThis.gc?.({ type: 'minor' });
    globalThis.gc?.({ type: 'minor' });
    const { ms, MB } = costOf(() => pages.forEach((page) => counting.run(page)));
    least.ms = Math.min(least.ms, ms);
    least.MB = Math.min(least.MB, MB);
  }
  return least;
}

/** How many times as much ten times the items cost. Ten small pages are as far from the cache as one large one. */
function growthOf(query: string, make: (size: number) => string, size: number) {
  const [tenSmall, oneLarge] = [measure(query, make(size), 10), measure(query, make(size * 10), 1)];
  return UNITS.filter((unit) => oneLarge[unit] >= FLOOR[unit]).map((unit) => ({
    unit,
    cost: oneLarge[unit],
    ratio: (10 * oneLarge[unit]) / tenSmall[unit],
  }));
}

type Growth = ReturnType<typeof growthOf>;

/** Work that outgrows V8's young generation costs more from there on. That is one step, which the next size is past. */
const mayBeAStep = (found: Growth) =>
  found.some(({ unit, cost, ratio }) => unit === 'ms' && ratio > TOLERATED && cost < 1000);

export default function growth(): void {
  console.log(`\nCost of ${SIZE * 10} items over ${SIZE}, and of ${SIZE * 100} where that is over ${TOLERATED}x.`);
  const first: Growth = [];
  const second: Growth = [];
  let tried = 0;
  for (const [shape, make] of Object.entries({ ...WIDE, ...DEEP })) {
    for (const query of QUERIES.filter((each) => ONLY.test(`${shape} ${each}`))) {
      tried++;
      try {
        let found = growthOf(query, make, SIZE);
        first.push(...found);
        if (mayBeAStep(found)) second.push(...(found = growthOf(query, make, SIZE * 10)));
        for (const { unit, cost, ratio } of found.filter((each) => each.ratio > TOLERATED)) {
          console.log(
            `  ${shape.padEnd(8)}${ratio.toFixed(0).padStart(5)}x ${cost.toFixed(0).padStart(7)} ${unit}  ${query}`,
          );
        }
      } catch (error) {
        if (!(error instanceof QueryError)) throw error;
        console.log(`  ${shape.padEnd(8)}refused: ${query}: ${error.message.split('\n')[0]}`);
      }
    }
  }
  console.log(`  ${tried} pairs of a page and a query`);
  summarize('first step', first);
  summarize('second step', second);
}

function summarize(title: string, all: Growth): void {
  for (const unit of UNITS) {
    const ratios = all.flatMap((each) => (each.unit === unit ? each.ratio : [])).toSorted((a, b) => a - b);
    const [median, most] = [ratios[ratios.length >> 1], ratios.at(-1)].map((ratio) => ratio?.toFixed(1));
    const over = ratios.filter((ratio) => ratio > TOLERATED).length;
    console.log(`  ${title}, ${unit}: ${ratios.length} measured, median ${median}x, most ${most}x, ${over} over`);
  }
}
