import { finished } from 'node:stream';
import type { FastifyInstance } from 'fastify';
import { Refusal } from './errors.ts';

/** Small requests are let in whatever the large ones hold. */
const SMALL_BODY = 64 * 1024;

/** Refuses a body before it is read, while those under way come to `mostBytes`. The queue hears of one only after. */
export function limitIntake(app: FastifyInstance, mostBytes: number): void {
  let held = 0;
  app.addHook('onRequest', async ({ headers }, reply) => {
    const size = Number(headers['content-length'] ?? 0);
    if (size <= SMALL_BODY) return;
    if (held >= mostBytes) throw new Refusal('busy', 'Too many large requests are under way. Try again shortly.');
    held += size;
    finished(reply.raw, () => (held -= size));
  });
}
