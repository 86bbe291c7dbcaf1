// How a worker, which can reach nothing itself, gets what a waiting query needs.
import { type Capabilities, Fault, type Json } from '../../language/index.ts';
import type { Answer, Notice } from './job.ts';

const unanswered = new Map<number, (answer: Answer) => void>();
let lastId = 0;

process.on('message', (message: Answer) => {
  unanswered.get(message.id)?.(message);
  unanswered.delete(message.id);
});

export function tellServer(notice: Notice): void {
  process.send!(notice);
}

export const capabilities: Capabilities = {
  async collection(name) {
    const id = ++lastId;
    const answer = await new Promise<Answer>((resolve) => {
      unanswered.set(id, resolve);
      tellServer({ kind: 'collection', id, name });
    });
    if ('problem' in answer) throw new Fault(answer.code, answer.problem);
    return answer.batches.flatMap((json) => JSON.parse(json) as Json[]);
  },
};
