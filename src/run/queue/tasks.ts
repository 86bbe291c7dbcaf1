// What passes through the queue. It travels as JSON text, since jsonb reorders keys and refuses NUL.
import type { Stop, Visit } from '../crawl/visit.ts';
import type { Input } from '../inputs.ts';
import type { PackedOutcome } from '../jobs/messages.ts';

export type Task = { inputs: Input[] } | { stop: Stop };

export interface Answer {
  /** For `inputs`, one outcome each; for `stop`, the visit. */
  result: PackedOutcome[] | Visit;
  /** Pages that the query browsed to and could not have. */
  warnings: [address: string, reason: string][];
}

export interface JobData {
  run: string;
  task: string;
}

const toBase64 = (bytes: Uint8Array): string => Buffer.from(bytes).toString('base64');

export function writeTask(task: Task): string {
  if ('stop' in task) return JSON.stringify(task);
  const inputs = task.inputs.map(({ stored, capture, ...rest }) => ({
    ...rest,
    stored: stored && toBase64(stored),
    capture: capture && { ...capture, body: toBase64(capture.body) },
  }));
  return JSON.stringify({ inputs });
}

export const readTask = (text: string): Task =>
  JSON.parse(text, (key, value: string) =>
    key === 'stored' || key === 'body' ? Buffer.from(value, 'base64') : value,
  ) as Task;
