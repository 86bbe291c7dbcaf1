import { Browser } from '../run/browser.ts';
import type { ReadResult } from '../run/read-page.ts';
import type { PageOptions } from '../tree/index.ts';
import { reportInput } from './report.ts';
import { browserOptionsOf, type WebOptions } from './web-options.ts';

/**
 * The browser that a command line asks for: `open` gives the page in a file or at a URL, and `browse` is
 * the capability. `named` holds the URLs that the user gave. Close it when the work is done.
 */
export const browserFor = (
  options: PageOptions & WebOptions,
  named: readonly string[] = [],
  report: (name: string, problem: string) => void = reportInput,
): Browser =>
  new Browser(browserOptionsOf(options), { named, onWarning: ({ address, reason }) => report(address, reason) });

/** Each page of a command line's files, folders, globs, archives and URLs, in order. */
export async function* readPages(
  args: readonly string[],
  options: PageOptions & WebOptions,
): AsyncGenerator<ReadResult> {
  const browser = browserFor(options, args);
  try {
    for await (const input of browser.fetchAll(args)) yield browser.read(input);
  } finally {
    await browser.close();
  }
}
