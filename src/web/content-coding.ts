import zlib from 'node:zlib';
import { tooLarge } from '../tree/index.ts';
import { FetchError } from './fetch-error.ts';

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

const ZLIB_METHOD = 0x08;

type Decoder = (bytes: Uint8Array, options: zlib.ZlibOptions) => Uint8Array;

/** Some archivers unpack a body and keep its header. */
const gunzip: Decoder = (bytes, options) => (isGzip(bytes) ? zlib.gunzipSync(bytes, options) : bytes);

/** Servers send "deflate" both with and without the zlib wrapper. */
const inflate: Decoder = (bytes, options) =>
  ((bytes[0] & 0x0f) === ZLIB_METHOD ? zlib.inflateSync : zlib.inflateRawSync)(bytes, options);

const DECODERS = new Map<string, Decoder>([
  ['gzip', gunzip],
  ['x-gzip', gunzip],
  ['deflate', inflate],
  ['br', zlib.brotliDecompressSync],
]);

const CHUNK_SIZE = 128 * 1024;

/** Undoes a Content-Encoding, giving up as soon as the result passes `maxBytes`. */
export function decodeContent(bytes: Uint8Array, coding: string | undefined, maxBytes: number): Uint8Array {
  let decoded = bytes;
  for (const name of coding?.toLowerCase().split(',').toReversed() ?? []) {
    // As in browsers, a name that is no compression ("identity", "utf-8") is passed over.
    const decode = DECODERS.get(name.trim());
    if (decode === undefined || decoded.length === 0) continue;
    try {
      decoded = decode(decoded, { maxOutputLength: maxBytes, chunkSize: CHUNK_SIZE });
    } catch (error) {
      if (error instanceof RangeError) throw new FetchError('too-large', tooLarge(maxBytes).message);
      throw new FetchError('damaged', `The ${name.trim()} data is damaged: ${(error as Error).message}.`);
    }
  }
  return decoded;
}
