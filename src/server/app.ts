import cors from '@fastify/cors';
import { fastify, type FastifyError, type FastifyInstance, LogController } from 'fastify';
import { GraphQLError } from 'graphql';
import { tooLarge } from '../tree/index.ts';
import { formatErrors } from './errors.ts';
import { serveGraphiql } from './graphiql.ts';
import { serveGraphql, type Services } from './graphql-route.ts';
import { servePlayground } from './playground/routes.ts';
import type { ServerSettings } from './settings.ts';

/** For sending a request, so that a slow sender cannot hold a connection for ever. */
const REQUEST_TIMEOUT_MS = 120_000;
/** Room beside the page for the query and its parameters. */
const BODY_ALLOWANCE = 1024 * 1024;

export const createApp = ({ logLevel, maxBytes }: ServerSettings): FastifyInstance =>
  fastify({
    logger: { level: logLevel, stream: process.stderr },
    // Fastify's own lines would hold the whole URL, and with it the page of a GET request.
    logController: new LogController({ disableRequestLogging: true }),
    ajv: { customOptions: { coerceTypes: false } },
    requestTimeout: REQUEST_TIMEOUT_MS,
    // JSON escapes can double the size of a page.
    bodyLimit: 2 * maxBytes + BODY_ALLOWANCE,
  });

function reportErrors(app: FastifyInstance, { maxBytes }: ServerSettings): void {
  app.setErrorHandler((originalError: FastifyError, request, reply) => {
    const isTooLarge = originalError.code === 'FST_ERR_CTP_BODY_TOO_LARGE';
    const error = new GraphQLError((isTooLarge ? tooLarge(maxBytes) : originalError).message, { originalError });
    const { statusCode, response } = formatErrors({ errors: [error] }, request.log);
    if (statusCode === 401) reply.header('www-authenticate', 'Bearer');
    return reply.code(statusCode).send(response);
  });
}

function logRequests(app: FastifyInstance): void {
  app.addHook('onResponse', async ({ log, method, routeOptions, ip }, { statusCode, elapsedTime }) => {
    log.info({ method, route: routeOptions.url, ip, status: statusCode, ms: Math.round(elapsedTime) }, 'request');
  });
}

export async function addRoutes(
  app: FastifyInstance,
  settings: ServerSettings,
  services: Services,
  checkHealth: () => Promise<void>,
): Promise<void> {
  reportErrors(app, settings);
  logRequests(app);
  app.addHook('onRequest', async (request) => services.access.checkHost(request.headers));
  if (settings.allowOrigin.length > 0) await app.register(cors, { origin: settings.allowOrigin });

  await app.register(async (scope) => serveGraphql(scope, services));
  serveGraphiql(app);
  servePlayground(app);
  app.get('/health', async (request, reply) => {
    try {
      await checkHealth();
      return { status: 'ok' };
    } catch (error) {
      request.log.error((error as Error).message);
      return reply.code(503).send({ status: 'unavailable' });
    }
  });
}
