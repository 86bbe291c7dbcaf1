// The crawl suite's job for Crawlee: node crawlee-job.mjs <folder with Crawlee> <seed> <pattern> <concurrency>
import { createRequire } from 'node:module';
import { resolve } from 'node:path';

const [folder, seed, pattern, concurrency] = process.argv.slice(2);
const { CheerioCrawler, Configuration, log } = createRequire(resolve(folder, 'index.js'))('@crawlee/cheerio');
log.setLevel(log.LEVELS.OFF);

// Its quickest settings: a queue in memory, no sessions, and full concurrency from the start.
const crawler = new CheerioCrawler(
  {
    minConcurrency: Number(concurrency),
    maxConcurrency: Number(concurrency),
    useSessionPool: false,
    persistCookiesPerSession: false,
    async requestHandler({ $, request, enqueueLinks }) {
      console.log(JSON.stringify({ url: request.url, title: $('title').first().text() }));
      await enqueueLinks({ regexps: [new RegExp(pattern)] });
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run([seed]);
