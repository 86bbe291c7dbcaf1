import { labelToName } from '@exodus/bytes/encoding.js';
import { Refusal } from '../errors.ts';
import { DEFAULT_PAGE_SIZE, LARGEST_PAGE_SIZE } from '../request-cost.ts';
import type { RequestPages } from '../request-pages.ts';
import type { PageInput } from '../workers/job.ts';

export interface PageArguments {
  html?: string | null;
  url?: string | null;
  charset?: string | null;
}

function charsetNamed(name: string): string {
  const charset = labelToName(name);
  if (charset !== null && charset !== 'replacement') return charset;
  throw new Refusal('bad-option', `No charset is named "${name}". Try utf-8, gbk, big5 or windows-1252.`);
}

export async function optionalPage(
  { html, url, charset }: PageArguments,
  pages: RequestPages,
): Promise<PageInput | null> {
  if (typeof html === 'string') return { html, url: url || null, charset: charset ? charsetNamed(charset) : undefined };
  return url ? pages.get(url) : null;
}

export async function requiredPage(given: PageArguments, pages: RequestPages): Promise<PageInput> {
  const page = await optionalPage(given, pages);
  if (page === null) throw new Refusal('no-input', 'Send the page as html, or give its url.');
  return page;
}

export function paramsJson(params: unknown): string {
  if (typeof (params ?? {}) !== 'object' || Array.isArray(params)) {
    throw new Refusal('bad-parameter', 'params must be an object, such as {"name": "value"}.');
  }
  try {
    return JSON.stringify(params ?? {});
  } catch {
    throw new Refusal('bad-parameter', 'params is nested too deeply.');
  }
}

export function pageSize(first: number | null | undefined): number {
  const size = first ?? DEFAULT_PAGE_SIZE;
  if (size >= 0 && size <= LARGEST_PAGE_SIZE) return size;
  throw new Refusal('invalid', `"first" must be from 0 to ${LARGEST_PAGE_SIZE}.`);
}
