// Measures whole programs, start-up included.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';

export const WEBOQL = fileURLToPath(new URL('../dist/cli/main.js', import.meta.url));

/** Loaded before the program, to leave its use of CPU and memory on descriptor 3. */
const REPORTER = `
  import { writeSync } from 'node:fs';
  import { isMainThread } from 'node:worker_threads';
  if (isMainThread && !process.send) process.on('exit', () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

const SAMPLE_INTERVAL = 1000;

export interface Measurement {
  seconds: number;
  cpuSeconds: number;
  peakMegabytes: number;
  /** Resident megabytes, each second. */
  samples: number[];
  lines: number;
}

/** Runs Node with these arguments, and counts the lines that it writes. */
export async function measure(args: string[], cwd?: string): Promise<Measurement> {
  const start = performance.now();
  const preload = `data:text/javascript,${encodeURIComponent(REPORTER)}`;
  const child = spawn(process.execPath, ['--import', preload, ...args], {
    cwd,
    stdio: ['ignore', 'pipe', 'ignore', 'pipe'],
  });
  const counter = spawn('wc', ['-l'], { stdio: [child.stdout!, 'pipe', 'inherit'] });
  const samples: number[] = [];
  const sample = () =>
    promisify(execFile)('ps', ['-o', 'rss=', '-p', String(child.pid)]).then(
      ({ stdout }) => samples.push(Number(stdout) / 1024),
      // It has just ended.
      () => {},
    );
  const sampling = setInterval(sample, SAMPLE_INTERVAL);
  const [usage, lines] = await Promise.all([
    text(child.stdio[3] as Readable),
    text(counter.stdout!),
    once(child, 'exit'),
  ]);
  clearInterval(sampling);
  child.stdout!.destroy();
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage) as NodeJS.ResourceUsage;
  return {
    seconds: (performance.now() - start) / 1000,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakMegabytes: maxRSS / 1024,
    samples,
    lines: Number(lines),
  };
}
