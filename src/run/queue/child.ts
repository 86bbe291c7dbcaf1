// The entry point of each process in which a worker reads pages.
import type { Assignment } from '../assignment.ts';
import { Browser } from '../browser.ts';
import { Examiner, type Findings } from '../examiner.ts';
import type { Input } from '../inputs.ts';
import type { PackedOutcome } from '../jobs/messages.ts';
import { leaveEndingToParent } from '../processes/child.ts';
import { stoppably } from '../stoppably.ts';

export interface Reading {
  assignment: Assignment;
  method: 'rows' | 'findings';
  input: Input;
  /** Seconds after which the worker ends this process. */
  pageTime: number;
}

leaveEndingToParent();

export default function read({ assignment, method, input, pageTime }: Reading): Promise<PackedOutcome | Findings> {
  // A worker that has been killed ends nothing, and a runaway query would keep a core for ever.
  const guard = <T>(work: () => T): T => stoppably(work, (pageTime + 1) * 1000);
  return new Examiner(assignment, new Browser(assignment.options), { guard })[method](input);
}
