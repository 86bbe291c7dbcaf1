// What every suite shares: real pages as bytes, and timing that treats all contenders alike.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export function readPages(folder: string): Buffer[] {
  const names = (readdirSync(folder, { recursive: true }) as string[]).filter((name) => /\.html?(\.gz)?$/i.test(name));
  if (names.length === 0) throw new Error(`${folder} holds no .html or .html.gz page`);
  return names.toSorted().map((name) => {
    const bytes = readFileSync(join(folder, name));
    return name.endsWith('.gz') ? gunzipSync(bytes) : bytes;
  });
}

export function cpuMilliseconds(work: () => void): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** A pass lasts at least this long, so that it pays for its share of garbage collection. */
const SHORTEST_PASS = 500;

/** CPU milliseconds for one input: the best of several passes, with the contenders taking turns. */
export function race<T>(inputs: T[], contenders: Record<string, (input: T) => unknown>, passes = 6) {
  const best: Record<string, number> = {};
  for (let pass = 0; pass < passes; pass++) {
    for (const [name, job] of Object.entries(contenders)) {
      // Nobody pays for another's garbage.
      globalThis.gc?.();
      let spent = 0;
      let laps = 0;
      for (; spent < SHORTEST_PASS; laps++) spent += cpuMilliseconds(() => inputs.forEach((input) => job(input)));
      best[name] = Math.min(best[name] ?? Infinity, spent / laps / inputs.length);
    }
  }
  return best;
}

/** Prints each figure, and its ratio to the first. */
export function report(title: string, unit: string, figures: Record<string, number>): void {
  const [[first, base]] = Object.entries(figures);
  console.log(`\n${title}`);
  for (const [name, figure] of Object.entries(figures)) {
    const ratio = `${(figure / base).toFixed(2)}x ${first}`;
    console.log(`  ${name.padEnd(34)}${figure.toFixed(3).padStart(12)} ${unit}  ${name === first ? '' : ratio}`);
  }
}
