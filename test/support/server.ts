// Starts the built server on a free port of loopback, as users do.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';
import { ClientError, GraphQLClient } from 'graphql-request';
import { COMMAND } from './command.ts';

export async function startServer(db, args = [], { env = {}, command = COMMAND, ...options } = {}) {
  const child = spawn(process.execPath, [command, 'serve', '--port', '0', ...(db ? ['--db', db] : []), ...args], {
    env: { ...process.env, WEBOQL_TOKENS: '', WEBOQL_DB: '', ...env },
    ...options,
  });
  const ended = once(child, 'close');
  let log = '';
  child.stderr.on('data', (chunk) => (log += chunk));
  const [announced] = await Promise.race([once(child.stdout, 'data'), ended]);
  const [url] = /http:\S+/.exec(announced) ?? assert.fail(`the server did not start: ${log}`);
  const client = new GraphQLClient(url);
  return {
    url,
    child,
    log: () => log,
    ask: (document, variables?, headers?) => client.request(document, variables, headers),
    /** Gives the exit status. */
    async stop(signal = 'SIGTERM') {
      child.kill(signal);
      return (await ended)[0];
    },
  };
}

/** The first GraphQL error of a request that must fail, with its extensions and the HTTP status laid flat. */
export async function errorOf(answer) {
  const error = await answer.then(
    (data) => assert.fail(`no error, but ${JSON.stringify(data).slice(0, 200)}`),
    (failure) => failure,
  );
  if (!(error instanceof ClientError)) throw error;
  const { status, errors, data } = error.response;
  return { status, data, message: errors[0].message, ...errors[0].extensions };
}

/** A request with headers that fetch does not let a program set. */
export async function rawRequest(url, { method = 'POST', headers = {}, body = '{"query": "{ __typename }"}' } = {}) {
  const sent = request(url, { method, headers: { 'content-type': 'application/json', ...headers }, agent: false });
  const [response] = await once(sent.end(method === 'POST' ? body : undefined), 'response');
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

export const EXTRACT = `query ($query: String!, $html: String, $url: String, $params: JSON) {
  extract(query: $query, html: $html, url: $url, params: $params)
}`;
