import { FetchError } from './fetch-error.ts';

export const isWebAddress = (address: string): boolean => /^https?:\/\//i.test(address);

/** An address that can be requested: http or https, without its fragment, user name and password. */
export function webUrl(address: string, base?: URL): URL {
  const url = URL.parse(address, base?.href);
  if (url === null) throw new FetchError('bad-address', 'This is not a whole URL, such as https://example.com/list.');
  if (url.protocol !== 'http:' && url.protocol !== 'https:') {
    throw new FetchError('bad-address', `Only http: and https: addresses are fetched, not ${url.protocol}`);
  }
  if (url.href.includes('#')) url.hash = '';
  if (url.username !== '' || url.password !== '') url.username = url.password = '';
  return url;
}

/** The part of a fragment that tells a script which view to show (`#/game/7`), or nothing. */
export const routeOf = (address: string): string => /^[^#]*(#[/!].*)/.exec(address)?.[1] ?? '';
