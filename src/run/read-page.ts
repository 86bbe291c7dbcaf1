import { createReadStream, readFileSync, statSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { DEFAULT_PAGE_LIMITS, type Node, PageError, type PageOptions, parsePage, tooLarge } from '../tree/index.ts';
import { type Input, listInputs, STANDARD_INPUT } from './inputs.ts';
import { reasonOf, UserError } from './user-error.ts';

async function readStream(stream: AsyncIterable<Buffer>, maxBytes: number): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of stream) {
    if ((size += chunk.length) > maxBytes) throw tooLarge(maxBytes);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

async function readBytes(name: string, maxBytes: number): Promise<Buffer> {
  if (name === STANDARD_INPUT) return readStream(process.stdin, maxBytes);
  const stats = statSync(name);
  // A pipe or device does not know its size.
  if (!stats.isFile()) return readStream(createReadStream(name), maxBytes);
  if (stats.size > maxBytes) throw tooLarge(maxBytes);
  return readFileSync(name);
}

function decompress(bytes: Buffer, maxBytes: number): Buffer {
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return bytes;
  try {
    return gunzipSync(bytes, { maxOutputLength: maxBytes, chunkSize: 256 * 1024 });
  } catch (error) {
    if (error instanceof RangeError) throw tooLarge(maxBytes);
    throw new UserError(`The gzip data is damaged: ${(error as Error).message}.`);
  }
}

/** An input's name for people, with its page or the reason why there is none. */
export type ReadResult = { name: string; page: Node } | { name: string; page: null; problem: string };

async function readPage({ name: path, problem }: Input, options: PageOptions): Promise<ReadResult> {
  const name = path === STANDARD_INPUT ? 'standard input' : path;
  if (problem !== undefined) return { name, page: null, problem };
  const { maxBytes = DEFAULT_PAGE_LIMITS.maxBytes } = options;
  try {
    const bytes = decompress(await readBytes(path, maxBytes), maxBytes);
    return { name, page: parsePage(bytes, { ...options, source: path === STANDARD_INPUT ? undefined : path }) };
  } catch (error) {
    const isBadInput = error instanceof PageError || error instanceof UserError || 'syscall' in Object(error);
    if (!isBadInput) throw error;
    return { name, page: null, problem: reasonOf(error) };
  }
}

/** Reads files, folders, globs and `-` one page at a time. */
export async function* readPages(args: readonly string[], options: PageOptions): AsyncGenerator<ReadResult> {
  for await (const input of listInputs(args)) yield readPage(input, options);
}
