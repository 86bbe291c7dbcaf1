// The shared corpus of real pages lives outside the repository.
import { isUtf8 } from 'node:buffer';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';

export const CORPUS = process.env.WEBOQL_CORPUS ?? join(import.meta.dirname, '../../../shared/corpus');

export function* corpusPages() {
  for (const set of readdirSync(CORPUS)) {
    const folder = join(CORPUS, set, 'pages');
    for (const name of existsSync(folder) ? readdirSync(folder) : []) {
      const bytes = gunzipSync(readFileSync(join(folder, name)));
      yield { name: `${set}/${name}`, html: new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'gb18030').decode(bytes) };
    }
  }
}
