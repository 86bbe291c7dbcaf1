import { Refusal } from '../errors.ts';
import type { RequestPages } from '../fetching.ts';
import { DEFAULT_PAGE_SIZE, LARGEST_PAGE_SIZE } from '../request-cost.ts';
import type { PageInput } from '../workers/job.ts';

export interface PageArguments {
  html?: string | null;
  url?: string | null;
}

export async function optionalPage({ html, url }: PageArguments, pages: RequestPages): Promise<PageInput | null> {
  if (typeof html === 'string') return { html, url: url || null };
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
