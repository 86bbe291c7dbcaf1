import type { HostGate } from '../../web/index.ts';
import type { Assignment } from '../assignment.ts';
import { Browser } from '../browser.ts';
import { visit } from '../crawl/visit.ts';
import { Examiner } from '../examiner.ts';
import type { Sandbox } from './sandbox.ts';
import type { Answer, Task } from './tasks.ts';

/** What a worker keeps for one run: its connections, cookies and robots.txt files. */
export class RunContext {
  private readonly browser: Browser;
  private readonly examiner: Pick<Examiner, 'rows' | 'findings' | 'topic'>;
  private readonly warnings: Answer['warnings'] = [];

  constructor(assignment: Assignment, gate: HostGate, sandbox: Sandbox) {
    this.browser = new Browser(assignment.options, {
      named: assignment.named,
      gate,
      onWarning: ({ address, reason }) => this.warnings.push([address, reason]),
    });
    const here = new Examiner(assignment, this.browser);
    // A query that browses has to stay with the fetcher.
    this.examiner = here.query?.waits
      ? here
      : {
          topic: here.topic,
          rows: (input) => sandbox.rows(assignment, input),
          findings: (input) => sandbox.findings(assignment, input),
        };
  }

  async perform(task: Task): Promise<Answer> {
    const { browser, examiner } = this;
    const result =
      'stop' in task
        ? await visit(task.stop, browser, examiner)
        : await Promise.all(task.inputs.map(async (input) => examiner.rows(await browser.fetch(input))));
    return { result, warnings: this.warnings.splice(0) };
  }

  close(): Promise<void> {
    return this.browser.close();
  }
}
