// The one way to the server.
import { signal } from '@preact/signals';
import { words } from './preferences.ts';

export class ApiError extends Error {
  constructor(
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

interface Answer<Data> {
  data?: Data;
  errors?: { message: string; extensions?: { code?: string } }[];
}

export interface AskOptions {
  signal?: AbortSignal;
  /** The variable `$html`, as JSON. A browser sends a blob without copying it, so a large page never holds up typing. */
  html?: Blob;
}

/** Set while requests wait for a token. `answer(null)` gives up. */
export const tokenRequest = signal<{ wasRefused: boolean; answer(token: string | null): void } | null>(null);

let awaitedToken: Promise<boolean> | undefined;

function askForToken(): Promise<boolean> {
  return (awaitedToken ??= new Promise((resolve) => {
    function answer(token: string | null): void {
      if (token !== null) sessionStorage.setItem('token', token);
      tokenRequest.value = null;
      awaitedToken = undefined;
      resolve(token !== null);
    }
    tokenRequest.value = { wasRefused: sessionStorage.getItem('token') !== null, answer };
  }));
}

function bodyOf(query: string, variables: object, html?: Blob): Blob | string {
  if (html === undefined) return JSON.stringify({ query, variables });
  const [start, end] = JSON.stringify({ variables: { html: 0, ...variables }, query }).split(
    /(?<=^\{"variables":\{"html":)0/,
  );
  return new Blob([start, html, end]);
}

async function post<Data>(body: Blob | string, abort?: AbortSignal): Promise<Answer<Data>> {
  const token = sessionStorage.getItem('token');
  const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
  try {
    return (await (await fetch('graphql', { method: 'POST', headers, body, signal: abort })).json()) as Answer<Data>;
  } catch {
    throw new ApiError('unreachable', words.peek().unreachable);
  }
}

export async function ask<Data>(query: string, variables: object = {}, options: AskOptions = {}): Promise<Data> {
  const { data, errors } = await post<Data>(bodyOf(query, variables, options.html), options.signal);
  if (errors === undefined) return data!;
  const [{ message, extensions }] = errors;
  const code = extensions?.code ?? 'internal';
  if (code !== 'unauthenticated') throw new ApiError(code, message);
  if (await askForToken()) return ask(query, variables, options);
  throw new ApiError(code, words.peek().needsToken);
}
