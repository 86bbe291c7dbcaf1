// Parsers for the values of options.
import { InvalidArgumentError } from 'commander';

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

export const sizeText = (bytes: number): string => (bytes < 1024 ** 2 ? `${bytes / 1024}KB` : `${bytes / 1024 ** 2}MB`);

export function count(written: string): number {
  if (!/^\d+$/.test(written)) throw new InvalidArgumentError('Give a whole number, 0 or more.');
  return Number(written);
}

const LONGEST_TIME = 24 * 60 * 60;

export function seconds(written: string): number {
  const time = /^(?:\d+\.?\d*|\.\d+)s?$/.test(written) ? Number.parseFloat(written) : Number.NaN;
  if (!(time <= LONGEST_TIME)) throw new InvalidArgumentError('Give seconds, such as 30 or 0.5, up to a day.');
  return time;
}

export function timeLimit(written: string): number {
  if (seconds(written) === 0) throw new InvalidArgumentError('Give more than 0 seconds.');
  return seconds(written);
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];
