// The peer of the server suite: what one would write with mercurius and cheerio, and no limits or workers.
import { fastify } from 'fastify';
import mercurius from 'mercurius';
import { withCheerio } from './job.ts';

const app = fastify({ bodyLimit: 32 * 2 ** 20 });
await app.register(mercurius, {
  schema: 'scalar JSON  type Query { extract(query: String!, html: String): JSON }',
  resolvers: {
    Query: {
      extract: (_root: unknown, { html }: { html: string }) => withCheerio(html),
    },
  },
});
console.log(`${await app.listen({ host: '127.0.0.1', port: 0 })}/graphql`);
