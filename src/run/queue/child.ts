// The entry point of each process in which a worker reads pages.
import type { Assignment } from '../assignment.ts';
import { Browser } from '../browser.ts';
import { Examiner, type Findings } from '../examiner.ts';
import type { Input } from '../inputs.ts';
import type { PackedOutcome } from '../jobs/messages.ts';
import { leaveEndingToParent } from '../processes/child.ts';

export interface Reading {
  assignment: Assignment;
  method: 'rows' | 'findings';
  input: Input;
}

leaveEndingToParent();

export default function read({ assignment, method, input }: Reading): Promise<PackedOutcome | Findings> {
  return new Examiner(assignment, new Browser(assignment.options))[method](input);
}
