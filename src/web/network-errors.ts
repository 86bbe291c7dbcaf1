import { FetchError } from './fetch-error.ts';

const UNREACHABLE = new Map([
  ['ECONNREFUSED', 'The connection was refused.'],
  ['ENOTFOUND', 'No host has this name.'],
  ['EAI_AGAIN', 'The host name cannot be looked up. Is the network down?'],
  ['ENETUNREACH', 'The network cannot be reached.'],
  ['EHOSTUNREACH', 'The host cannot be reached.'],
  ['ETIMEDOUT', 'The host did not take the connection in time.'],
  ['UND_ERR_CONNECT_TIMEOUT', 'The host did not take the connection in time.'],
]);

const INTERRUPTED = new Set(['ECONNRESET', 'EPIPE', 'UND_ERR_SOCKET', 'UND_ERR_RES_CONTENT_LENGTH_MISMATCH']);

/** An error from a socket, from TLS or from the HTTP parser, in the user's terms. */
export function reasonOfNetworkError({ code = '', message }: NodeJS.ErrnoException): FetchError {
  if (INTERRUPTED.has(code)) return new FetchError('interrupted', 'The connection broke before the page was whole.');
  return new FetchError('unreachable', UNREACHABLE.get(code) ?? `The request failed: ${message.trim()}.`);
}
