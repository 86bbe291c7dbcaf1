// Requests a second over HTTP against a plain mercurius resolver on cheerio, and memory under a long load.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { report } from '../harness.ts';
import { JOB } from '../job.ts';

const CLIENTS = 8;
const WARM_UP_SECONDS = 5;
const PASS_SECONDS = 5;
const PASSES = 3;
const LONG_LOAD_SECONDS = 60;
const MEMORY_WINDOW_SECONDS = 10;

/** Distinct pages seldom have the same length. */
const LENGTHS = 251;

const query = 'query ($job: String!, $html: String) { extract(query: $job, html: $html) }';

const pathOf = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

const SERVERS = {
  'mercurius on cheerio': ['--import', 'tsx', pathOf('../cheerio-server.ts')],
  weboql: [pathOf('../../dist/cli/main.js'), 'serve', '--port', '0', '--db', ':memory:'],
};

async function start(args: string[]) {
  const child = spawn(process.execPath, args, { stdio: ['ignore', 'pipe', 'ignore'] });
  const [announced] = await Promise.race([once(child.stdout, 'data'), once(child, 'exit')]);
  const url = /http:\S+/.exec(announced)?.[0];
  if (url === undefined) throw new Error(`${args.join(' ')} did not start`);
  return { child, url };
}

/** Request bodies, cut open at the end of the page. */
const openBodies = (pages: Buffer[]) =>
  pages.map((page) => Buffer.from(JSON.stringify({ query, variables: { job: JOB, html: `${page}` } }).slice(0, -3)));

let serial = 0;

/** Requests a second. Each page ends in a comment of its own, so that no cache can know it. */
async function load(url: string, bodies: Buffer[], seconds: number): Promise<number> {
  const agent = new Agent({ keepAlive: true });
  const began = performance.now();
  let sent = 0;
  async function client() {
    // Whole laps, so that both servers get the same mix of small and large pages.
    while (performance.now() - began < seconds * 1000 || sent % bodies.length !== 0) {
      const body = bodies[sent++ % bodies.length];
      const ending = `<!--${++serial}${' '.repeat(serial % LENGTHS)}-->"}}`;
      const headers = { 'content-type': 'application/json', 'content-length': body.length + ending.length };
      const outgoing = request(url, { method: 'POST', agent, headers });
      outgoing.write(body);
      const [response] = await once(outgoing.end(ending), 'response');
      const answer = await buffer(response);
      if (!answer.toString('utf8', 0, 40).startsWith('{"data":{"extract":{"links":[')) throw new Error(`${answer}`);
    }
  }
  await Promise.all(Array.from({ length: CLIENTS }, client));
  agent.destroy();
  return sent / ((performance.now() - began) / 1000);
}

/** Resident megabytes of a process and its children. */
function memoryOf(pid: number): number {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=,ppid=,rss='], { encoding: 'utf8' }).trim().split('\n');
  const family = rows.map((row) => row.trim().split(/\s+/).map(Number)).filter((row) => row.slice(0, 2).includes(pid));
  return family.reduce((total, [, , kilobytes]) => total + kilobytes, 0) / 1024;
}

async function memoryByWindow(pid: number): Promise<Record<string, number>> {
  const windows: Record<string, number> = {};
  for (let from = 0; from < LONG_LOAD_SECONDS; from += MEMORY_WINDOW_SECONDS) {
    let total = 0;
    for (let second = 0; second < MEMORY_WINDOW_SECONDS; second++) total += memoryOf(await setTimeout(1000, pid));
    windows[`${from} to ${from + MEMORY_WINDOW_SECONDS} s`] = total / MEMORY_WINDOW_SECONDS;
  }
  return windows;
}

export default async function server(pages: Buffer[]): Promise<void> {
  const bodies = openBodies(pages);
  const running = new Map<string, Awaited<ReturnType<typeof start>>>();
  try {
    for (const [name, args] of Object.entries(SERVERS)) running.set(name, await start(args));
    for (const { url } of running.values()) await load(url, bodies, WARM_UP_SECONDS);

    const best: Record<string, number> = {};
    for (let pass = 0; pass < PASSES; pass++) {
      for (const [name, { url }] of running)
        best[name] = Math.max(best[name] ?? 0, await load(url, bodies, PASS_SECONDS));
    }
    report(`Links and paragraphs over HTTP, ${CLIENTS} clients`, 'requests a second', best);

    const { url, child } = running.get('weboql')!;
    const [windows] = await Promise.all([memoryByWindow(child.pid!), load(url, bodies, LONG_LOAD_SECONDS)]);
    report('Mean resident memory of the server and its workers, under load', 'MB', windows);
  } finally {
    for (const { child } of running.values()) child.kill();
  }
}
