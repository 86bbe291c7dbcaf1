// The command over many saved pages: one core against two, and memory along the way.
//   BENCH_PAGES=300000 npm run bench -- <folder> batch
// Under .ci/postgres.sh, it also measures what the command spends on a page that it hands to a worker.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { report } from '../harness.ts';
import { measure, type Measurement, WEBOQL } from '../process.ts';

const QUERY = '{ title: page.one("title"), links: page.all("a[href]")@href, paragraphs: page.all("p").text }';
const DEFAULT_PAGES = 30_000;
/** The other measures need fewer pages to settle. */
const SAMPLE_PAGES = 8000;

function peakOfEachQuarter({ samples }: Measurement): string {
  const quarter = (at: number) => samples.slice((at * samples.length) / 4, ((at + 1) * samples.length) / 4);
  return [0, 1, 2, 3].map((at) => Math.max(0, ...quarter(at)).toFixed(0)).join(', ');
}

async function throughQueue(queue: string, args: string[], cwd: string): Promise<Measurement> {
  const worker = spawn(process.execPath, [WEBOQL, 'worker', '--queue', queue], {
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  await once(worker.stdout, 'data');
  return measure([...args, '--queue', queue], cwd).finally(() => worker.kill());
}

export default async function batch(pages: Buffer[]): Promise<void> {
  const cwd = mkdtempSync(join(tmpdir(), 'weboql-bench-'));
  // The same folder is named again and again.
  const inputs = (count: number): string[] => Array(Math.ceil(count / pages.length)).fill('pages');
  const perPage = (seconds: number, folders: string[]) => (seconds * 1000) / (folders.length * pages.length);
  try {
    mkdirSync(join(cwd, 'pages'));
    pages.forEach((page, at) => writeFileSync(join(cwd, 'pages', `${at}.html`), page));
    const all = inputs(Number(process.env.BENCH_PAGES ?? DEFAULT_PAGES));
    const times: Record<string, number> = {};
    for (const jobs of ['2', '1']) {
      const run = await measure([WEBOQL, 'query', QUERY, ...all, '--jobs', jobs], cwd);
      times[`--jobs ${jobs}`] = perPage(run.seconds, all);
      console.log(
        `  --jobs ${jobs}: ${run.lines} rows in ${run.seconds.toFixed(1)} s (CPU ${run.cpuSeconds.toFixed(1)} s); ` +
          `peak ${run.peakMegabytes.toFixed(0)} MB, by quarter ${peakOfEachQuarter(run)}`,
      );
    }
    report(`${all.length * pages.length} pages, by the clock`, 'ms a page', times);

    const some = inputs(SAMPLE_PAGES);
    const cpu = async (run: Promise<Measurement>) => perPage((await run).cpuSeconds, some);
    const costs: Record<string, number> = {
      'links and paragraphs': await cpu(measure([WEBOQL, 'query', QUERY, ...some, '--jobs', '1'], cwd)),
      'the game query': await cpu(measure([WEBOQL, 'run', 'game', ...some, '--jobs', '1'], cwd)),
    };
    const queue = process.env.WEBOQL_TEST_POSTGRES;
    if (queue)
      costs['handing over with --queue'] = await cpu(throughQueue(queue, [WEBOQL, 'query', QUERY, ...some], cwd));
    report("The command's CPU time", 'ms a page', costs);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}
