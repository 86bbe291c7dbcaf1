import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { ClientError } from 'graphql-request';
import { openStore } from '../../src/store/index.ts';
import { startServer } from '../support/server.ts';

const KILLS = 20;
const WRITERS = 6;

const ADD = 'mutation ($title: String!) { addGame(input: {title: $title, description: "durable"}) { id } }';

export function durabilityTest(databases) {
  test(`${KILLS} kills during concurrent writes lose no acknowledged record`, async (t) => {
    const db = await databases.fresh();
    const acknowledged = new Map();

    for (let round = 0; round < KILLS; round++) {
      const server = await startServer(db, ['--workers', '1']);
      let onWritten;
      const written = new Promise((resolve) => (onWritten = resolve));
      const writeUntilKilled = async (_, writer) => {
        try {
          for (let count = 0; ; count++) {
            const title = `Game ${round}-${writer}-${count}`;
            acknowledged.set((await server.ask(ADD, { title })).addGame.id, title);
            onWritten();
          }
        } catch (error) {
          if (error instanceof ClientError) throw error;
        }
      };
      const writing = Promise.all(Array.from({ length: WRITERS }, writeUntilKilled));
      await Promise.race([written, writing])
        .then(() => setTimeout(20 + 7 * round))
        .finally(() => server.stop('SIGKILL'));
      await writing;
    }

    const { games, close } = await openStore(db);
    t.after(close);
    const stored = new Map();
    for await (const batch of games.export()) for (const { id, title } of batch) stored.set(id, title);
    t.diagnostic(`${acknowledged.size} acknowledged, ${stored.size} stored`);
    assert.ok(acknowledged.size >= KILLS);
    for (const [id, title] of acknowledged) assert.equal(stored.get(id), title);
    // No write was left half done.
    assert.deepEqual([await games.count(), await games.count({ search: 'durable' })], [stored.size, stored.size]);
  });
}
