import assert from 'node:assert/strict';
import { compile, parsePage, QueryError } from '../../src/index.ts';

/** The result of a query on a page. `options` holds `params` and anything that `parsePage` takes. */
export function run(query, html = '', { params, ...options } = {}) {
  return compile(query).run(parsePage(html, options), { params });
}

/** The QueryError that a query gives, at compile time or on the page. */
export function failure(query, html = '', options = {}) {
  try {
    run(query, html, options);
  } catch (error) {
    if (error instanceof QueryError) return error;
    throw error;
  }
  return assert.fail(`no error from ${query}`);
}
