// npm run bench -- <folder of pages> [suite…]
import { readdirSync } from 'node:fs';
import { cpus } from 'node:os';
import { resolve } from 'node:path';
import { PageError, parsePage } from 'weboql';
import { readPages } from './harness.ts';

const known = readdirSync(new URL('suites', import.meta.url)).map((file) => file.replace(/\.ts$/, ''));
const [given, ...named] = process.argv.slice(2);
if (given === undefined || !named.every((name) => known.includes(name))) {
  console.error(`usage: npm run bench -- <folder of pages> [${known.join('|')}…]`);
  process.exit(2);
}

/** The peers would read a garbled page that weboql refuses, which is no race. */
function isReadable(page: Buffer): boolean {
  try {
    parsePage(page);
    return true;
  } catch (error) {
    if (error instanceof PageError) return false;
    throw error;
  }
}

const folder = resolve(process.env.INIT_CWD ?? '.', given);
const found = readPages(folder);
const pages = found.filter(isReadable);
if (pages.length < found.length) console.log(`Left out: ${found.length - pages.length} that weboql refuses`);
const megabytes = pages.reduce((total, page) => total + page.length, 0) / 2 ** 20;
console.log(
  `${pages.length} pages, ${megabytes.toFixed(1)} MB; Node ${process.version}, ${process.arch}, ${cpus().length} cores`,
);

for (const name of named.length > 0 ? named : ['rows']) {
  const { default: suite } = await import(`./suites/${name}.ts`);
  await suite(pages, folder);
}
