import type { RunOptions } from '../language/index.ts';
import type { BrowserOptions } from './browser.ts';

/** All that is needed to work on the pages of a run or a crawl. Plain data, so it can go to another machine. */
export interface Assignment {
  /** Null for a crawl that collects games. */
  query: ({ text: string } & Pick<RunOptions, 'params' | 'maxPages'>) | null;
  options: BrowserOptions;
  /** The addresses that the user gave. */
  named: string[];
  /** Words that mark the links which a crawl should follow first. */
  topic?: string[];
}
