import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_QUERY_LIMITS, type QueryLimits } from '../language/index.ts';
import { STANDARD_INPUT } from '../run/inputs.ts';
import { type Format, FORMATS } from '../run/output/formats.ts';
import { UserError } from '../run/user-error.ts';
import { checkEncodingName, checkPageUrl, DEFAULT_PAGE_LIMITS, type PageOptions } from '../tree/index.ts';

export function wholeNumber(written: string): number {
  if (!/^\d+$/.test(written) || Number(written) === 0) throw new InvalidArgumentError('Give a whole number above 0.');
  return Number(written);
}

/** The longest string that V8 can hold is a little over this. */
const LARGEST_SIZE = 500 * 1024 ** 2;

export function byteSize(written: string): number {
  const [, digits, unit] = /^(\d+(?:\.\d+)?) ?(?:([km])i?)?b?$/i.exec(written) ?? [];
  const size = Math.floor(Number(digits) * 1024 ** ' km'.indexOf(unit?.toLowerCase() ?? ' '));
  if (!(size > 0 && size <= LARGEST_SIZE)) throw new InvalidArgumentError('Give a size up to 500MB, such as 200KB.');
  return size;
}

const checkedBy =
  (check: (value: string) => void) =>
  (value: string): string => {
    check(value);
    return value;
  };

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export const INPUTS_HELP = 'files, folders, globs, .gz files, or - for standard input (the default)';

/** Adds the options that say how pages are read. They arrive as `PageOptions`. */
export function withPageOptions(command: Command): Command {
  const { maxBytes, maxElements } = DEFAULT_PAGE_LIMITS;
  return command
    .option('--url <base>', 'the address of the page, which relative links resolve against', checkedBy(checkPageUrl))
    .option(
      '--encoding <name>',
      'the charset of the pages, where they declare none or a wrong one',
      checkedBy(checkEncodingName),
    )
    .option(
      '--max-bytes <size>',
      `the largest page, after decompression (default: ${maxBytes / 1024 ** 2}MB)`,
      byteSize,
    )
    .option('--max-elements <n>', `the most elements in a page (default: ${maxElements})`, wholeNumber);
}

export const pageOptionsOf = ({ url, encoding, maxBytes, maxElements }: PageOptions): PageOptions => ({
  url,
  encoding,
  maxBytes,
  maxElements,
});

export const formatOption = (): Option =>
  new Option('-f, --format <name>', 'how rows are written (default: table on a terminal, else ndjson)').choices(
    FORMATS,
  );

export interface QueryOptions extends PageOptions, Partial<QueryLimits> {
  param?: string[];
  paramFile?: string[];
  format?: Format;
}

/** Adds the options of every command that runs a query. */
export function withQueryOptions(command: Command): Command {
  const { maxQueryBytes, maxNesting } = DEFAULT_QUERY_LIMITS;
  command
    .option('-p, --param <name=value>', 'a value for $name; may be repeated', repeated)
    .option('--param-file <name=file>', 'the content of a JSON or NDJSON file for $name', repeated)
    .addOption(formatOption());
  return withPageOptions(command)
    .option('--max-query-bytes <size>', `the longest query (default: ${maxQueryBytes / 1024}KB)`, byteSize)
    .option('--max-nesting <n>', `how deep a query's brackets may nest (default: ${maxNesting})`, wholeNumber);
}

/** With no inputs named, the page is on standard input, unless that is a person at a terminal. */
export function inputsOrStdin(inputs: string[]): string[] {
  if (inputs.length > 0) return inputs;
  if (process.stdin.isTTY) throw new UserError('Name a file, folder or glob to read, or pipe a page in.');
  return [STANDARD_INPUT];
}
