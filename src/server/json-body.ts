import type { FastifyInstance } from 'fastify';
import { Refusal } from './errors.ts';

/** A body has room for a page. Filled with `{},` instead, it would take the server's own process gigabytes to parse. */
const MOST_VALUES = 1_000_000;

const [QUOTE, BACKSLASH, COMMA, BRACKET, BRACE] = Buffer.from('"\\,[{');

/** Each item of a list or an object comes after a bracket or a comma. */
function hasTooManyValues(json: string): boolean {
  if (json.length <= MOST_VALUES) return false;
  let values = 0;
  let isInString = false;
  for (let at = 0; at < json.length && values <= MOST_VALUES; at++) {
    const code = json.charCodeAt(at);
    if (code === BACKSLASH) at++;
    else if (code === QUOTE) isInString = !isInString;
    else if (!isInString && (code === COMMA || code === BRACKET || code === BRACE)) values++;
  }
  return values > MOST_VALUES;
}

export function parseJsonBodies(app: FastifyInstance): void {
  // Parameters may have keys such as __proto__. They are only ever data, and are merged into no object.
  const parse = app.getDefaultJsonParser('ignore', 'ignore');
  app.addContentTypeParser<string>('application/json', { parseAs: 'string' }, (request, body, done) => {
    if (!hasTooManyValues(body)) return parse(request, body, done);
    const limit = `the limit of ${MOST_VALUES.toLocaleString('en')} JSON values`;
    return done(new Refusal('too-complex', `The request is over ${limit}. Store large data as a collection.`));
  });
}
