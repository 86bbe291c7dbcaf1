import { readFileSync } from 'node:fs';
import { finished } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import mercurius, { type IResolvers } from 'mercurius';
import type { Access } from './access.ts';
import type { Context } from './context.ts';
import { formatErrors } from './errors.ts';
import { limitIntake } from './intake.ts';
import { parseJsonBodies } from './json-body.ts';
import { checkCost } from './request-cost.ts';
import { RequestPages } from './request-pages.ts';
import { resolvers } from './resolvers/index.ts';
import type { ServerWeb } from './server-web.ts';
import { Verbatim } from './verbatim.ts';
import type { WorkerPool } from './workers/pool.ts';
import { RequestJobs } from './workers/request-jobs.ts';

const SCHEMA_FILES = ['weboql', 'playground'].map((name) => new URL(`../../schema/${name}.graphql`, import.meta.url));

/** Bounds the parser's work. A page written into the request is one token. */
const MOST_TOKENS = 5000;
const MOST_VALIDATION_ERRORS = 10;

export interface Services extends Pick<Context, 'queries' | 'store'> {
  access: Access;
  pool: WorkerPool;
  web: ServerWeb;
}

export async function serveGraphql(
  app: FastifyInstance,
  { access, pool, web, queries, store }: Services,
): Promise<void> {
  app.decorateRequest('caller', null);
  // Before the body is read, so that a stranger cannot make the server take in a large one.
  app.addHook('onRequest', async (request) => {
    access.checkOrigin(request.headers);
    request.setDecorator('caller', access.identify(request.headers));
  });
  limitIntake(app, pool.capacity);
  // The protocol allows null here, and mercurius does not. No extension is read.
  app.addHook('preValidation', async ({ body }) => {
    if (body instanceof Object && 'extensions' in body && body.extensions === null) body.extensions = undefined;
  });
  // Forms can send this type from any site.
  app.removeContentTypeParser('text/plain');
  parseJsonBodies(app);
  app.decorateRequest('verbatim', null);
  app.addHook('onSend', async (request, _reply, payload: string) => {
    return request.getDecorator<Verbatim | null>('verbatim')?.fillIn(payload) ?? payload;
  });

  await app.register(mercurius, {
    schema: SCHEMA_FILES.map((file) => readFileSync(file, 'utf8')).join('\n'),
    resolvers: resolvers as IResolvers,
    graphiql: false,
    errorHandler: false,
    graphql: { parseOptions: { maxTokens: MOST_TOKENS }, validateOptions: { maxErrors: MOST_VALIDATION_ERRORS } },
    context(request, { raw: response }): Context {
      const pages = new RequestPages(web, () => new Promise((resolve) => finished(response, resolve)));
      const verbatim = new Verbatim();
      request.setDecorator('verbatim', verbatim);
      const jobs = new RequestJobs(pool, pages);
      return { caller: request.getDecorator('caller'), jobs, pages, verbatim, queries, store };
    },
    errorFormatter: (result, { reply }) => formatErrors(result, reply.log),
  });
  app.graphql.addHook('preValidation', async (_schema, document) => checkCost(document, pool.limits));
  app.graphql.addHook<Record<string, unknown>, Context>('onResolution', async (result, { pages: { warnings } }) => {
    if (warnings.length > 0) result.extensions = { warnings };
  });
}
