import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { DEFAULT_PAGE_LIMITS, tooLarge } from '../tree/index.ts';
import { ByteReader } from './byte-reader.ts';
import { reasonOf, UserError } from './user-error.ts';

/** A page as a server sent it. */
export interface Capture {
  url: string;
  contentType?: string;
  /** The Content-Encoding that `body` still has. */
  coding?: string;
  body: Uint8Array;
}

type Entry = { name: string; capture: Capture } | { name: string; problem: string };

export const isWarcName = (name: string): boolean => /\.warc(?:\.gz)?$/i.test(name);

const LONGEST_HEAD = 1024 * 1024;
const CHUNK_SIZE = 1024 * 1024;

/** A field of a WARC or HTTP head, by its name. */
function fieldsOf(head: string): Map<string, string> {
  const lines = head.replace(/\r?\n[ \t]+/g, ' ').split('\n');
  return new Map(
    lines.map((line) => {
      const colon = line.indexOf(':');
      return [line.slice(0, colon).toLowerCase(), line.slice(colon + 1).trim()];
    }),
  );
}

/** Some archivers join the chunks and keep the header, so a body that is not in chunks stays as it is. */
function joinChunks(body: Buffer): Buffer {
  const chunks: Buffer[] = [];
  for (let at = 0; at < body.length;) {
    const start = body.indexOf('\n', at) + 1;
    const digits = /^([\da-f]+)[ \t]*(?:;.*)?\r?\n$/i.exec(body.toString('latin1', at, start))?.[1];
    if (digits === undefined) return body;
    const size = Number.parseInt(digits, 16);
    if (size === 0) break;
    chunks.push(body.subarray(start, start + size));
    at = start + size + '\r\n'.length;
  }
  return Buffer.concat(chunks);
}

const isHtml = (contentType: string | undefined): boolean => /html/i.test(contentType ?? '');

/** Null for a redirect, an error page or anything but HTML. */
function captureOfResponse(url: string, message: Buffer): Capture | null {
  const start = message.toString('latin1', 0, Math.min(message.length, 64 * 1024));
  const gap = /\r?\n\r?\n/.exec(start);
  if (gap === null || !/^HTTP\/[\d.]+ +20[03]\b/.test(start)) return null;
  const fields = fieldsOf(start.slice(0, gap.index));
  const contentType = fields.get('content-type');
  if (contentType !== undefined && !isHtml(contentType)) return null;
  const sent = message.subarray(gap.index + gap[0].length);
  const body = /chunked/i.test(fields.get('transfer-encoding') ?? '') ? joinChunks(sent) : sent;
  return { url, contentType, coding: fields.get('content-encoding'), body };
}

async function* entriesOf(file: string, reader: ByteReader, maxBytes: number): AsyncGenerator<Entry> {
  for (let head; (head = await reader.readHead(LONGEST_HEAD)) !== null;) {
    const fields = fieldsOf(head);
    const length = fields.get('content-length') ?? '';
    if (!head.startsWith('WARC/') || !/^\d+$/.test(length)) throw new UserError('This is no WARC, or a damaged one.');
    // WARC 1.0's grammar put the address in angle brackets, and wget still does.
    const url = fields.get('warc-target-uri')?.replace(/^<|>$/g, '') ?? '';
    const name = `${file}: ${url}`;
    const contentType = fields.get('content-type');
    const type = fields.get('warc-type');
    if (!URL.canParse(url) || !(type === 'response' || (type === 'resource' && isHtml(contentType)))) {
      await reader.skip(Number(length));
      continue;
    }
    const kept = Math.min(Number(length), maxBytes + LONGEST_HEAD);
    const block = await reader.read(kept);
    await reader.skip(Number(length) - kept);
    const capture = type === 'response' ? captureOfResponse(url, block) : { url, contentType, body: block };
    if (capture === null) continue;
    yield kept < Number(length) ? { name, problem: tooLarge(maxBytes).message } : { name, capture };
  }
}

/** The HTML pages of a web archive (ISO 28500), streamed. Damage ends it with a problem, after the pages before. */
export async function* readWarc(file: string, maxBytes = DEFAULT_PAGE_LIMITS.maxBytes): AsyncGenerator<Entry> {
  const bytes = createReadStream(file, { highWaterMark: CHUNK_SIZE });
  // The reader meets each error of the pipeline, so its callback has nothing to do.
  const stream = /\.gz$/i.test(file) ? pipeline(bytes, createGunzip({ chunkSize: CHUNK_SIZE }), () => {}) : bytes;
  try {
    yield* entriesOf(file, new ByteReader(stream), maxBytes);
  } catch (error) {
    const isBadGzip = (error as NodeJS.ErrnoException).code?.startsWith('Z_');
    yield { name: file, problem: isBadGzip ? `The gzip data is damaged: ${reasonOf(error)}.` : reasonOf(error) };
  } finally {
    stream.destroy();
  }
}
