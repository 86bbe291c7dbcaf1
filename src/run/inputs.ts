import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { extname, join } from 'node:path';
import { reasonOf } from './user-error.ts';

export const STANDARD_INPUT = '-';

/** A file to read, or the reason why an argument gives none. */
export interface Input {
  name: string;
  problem?: string;
}

const PAGE_EXTENSION = /^(?:\.(?:[sx]?html?|php\d?|aspx?|jsp|cfm|cgi|do|action))?$/i;

/** Folders of saved pages also hold their images, styles and scripts. `wget` leaves queries in file names. */
function isPageName(name: string): boolean {
  const bare = name.replace(/\.gz$/i, '');
  return PAGE_EXTENSION.test(extname(bare)) || PAGE_EXTENSION.test(extname(bare.split('?')[0]));
}

function statOf(path: string): Stats | Error {
  try {
    return statSync(path);
  } catch (error) {
    return error as Error;
  }
}

function isFolder(path: string): boolean {
  const stats = statOf(path);
  return !(stats instanceof Error) && stats.isDirectory();
}

function* pagesIn(folder: string): Generator<Input> {
  let entries: Dirent[];
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    return yield { name: folder, problem: reasonOf(error) };
  }
  for (const entry of entries.toSorted((a, b) => (a.name < b.name ? -1 : 1))) {
    const name = join(folder, entry.name);
    if (entry.name.startsWith('.')) continue;
    if (entry.isDirectory()) yield* pagesIn(name);
    // Links to folders are passed over, since they can form loops.
    else if (isPageName(entry.name) && (entry.isFile() || (entry.isSymbolicLink() && !isFolder(name)))) yield { name };
  }
}

async function* expand(argument: string): AsyncGenerator<Input> {
  const stats = argument === STANDARD_INPUT ? null : statOf(argument);
  if (!(stats instanceof Error)) {
    if (!stats?.isDirectory()) return yield { name: argument };
    let isEmpty = true;
    for (const input of pagesIn(argument)) {
      isEmpty = false;
      yield input;
    }
    if (isEmpty) yield { name: argument, problem: 'This folder holds no HTML pages.' };
  } else if (/^https?:\/\//i.test(argument)) {
    yield { name: argument, problem: 'This version does not fetch pages. Save it, and give its address with --url.' };
  } else if (/[*?[{]/.test(argument)) {
    const { glob } = await import('tinyglobby');
    const names = await glob(argument, { expandDirectories: false, absolute: argument.startsWith('/') });
    if (names.length === 0) yield { name: argument, problem: 'No file matches this pattern.' };
    for (const name of names.toSorted()) yield { name };
  } else {
    yield { name: argument, problem: reasonOf(stats) };
  }
}

/** The files behind command-line arguments, in order. Folders are listed only when they are reached. */
export async function* listInputs(args: readonly string[]): AsyncGenerator<Input> {
  for (const argument of args) yield* expand(argument);
}
