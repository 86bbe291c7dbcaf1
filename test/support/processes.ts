// Looks at processes through Linux's /proc.
import { existsSync, readFileSync } from 'node:fs';

export const NO_PROC = !existsSync(`/proc/self/task/${process.pid}/children`);

export const childrenOf = ({ pid }) =>
  readFileSync(`/proc/${pid}/task/${pid}/children`, 'utf8').split(' ').filter(Boolean).map(Number);

/** The seconds of CPU that a process has used, or null once it has ended. */
export function cpuOf(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return fields[0] === 'Z' ? null : Number(fields[11]) / 100;
  } catch {
    return null;
  }
}
