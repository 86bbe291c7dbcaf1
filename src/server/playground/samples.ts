import { readdirSync, readFileSync } from 'node:fs';
import { parsePage, selector, textOf } from '../../tree/index.ts';
import type { Sample } from '../schema.generated.ts';

const FOLDER = new URL('../../../docs/samples/', import.meta.url);

function readSample(name: string): Sample {
  const html = readFileSync(new URL(name, FOLDER), 'utf8');
  const title = selector('title').one(parsePage(html));
  return { name, title: title === null ? name : textOf(title), html };
}

export const samples = (): Sample[] =>
  readdirSync(FOLDER)
    .filter((name) => name.endsWith('.html'))
    .map(readSample);
