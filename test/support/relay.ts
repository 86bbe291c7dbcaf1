// Stands between a program and its PostgreSQL database, so that one test can take the database away.
import { once } from 'node:events';
import { connect, createServer } from 'node:net';

export async function relayTo(t, location) {
  const url = new URL(location);
  const target = { host: url.hostname, port: Number(url.port || 5432) };
  const sockets = new Set();
  let state = 'open';
  const server = createServer((near) => {
    if (state === 'cut') return near.resetAndDestroy();
    const far = connect(target);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from.setNoDelay());
      from.on('data', (bytes) => state === 'silent' || to.write(bytes));
      from.on('error', () => {}).on('close', () => sockets.delete(from) && to.destroy());
    }
    return undefined;
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const cut = () => {
    state = 'cut';
    for (const socket of sockets) socket.destroy();
  };
  t.after(() => {
    cut();
    server.close();
  });
  url.host = `127.0.0.1:${server.address().port}`;
  return { url: url.href, cut, silence: () => (state = 'silent'), restore: () => (state = 'open') };
}
