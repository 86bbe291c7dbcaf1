import type { Outline } from '../outline.ts';
import { judgeBySpan } from '../plateau.ts';
import { judgeByRules } from '../rules.ts';
import type { Verdict } from '../verdict.ts';

const SMALL_PAGE_LINES = 30;

export function judgeAutomatically(outline: Outline, threshold?: number, phrases?: readonly string[]): Verdict {
  const byRules = judgeByRules(outline, threshold, phrases);
  if (outline.lines.length <= SMALL_PAGE_LINES) return byRules;
  const bySpan = judgeBySpan(outline, 'plateau');
  return (leaf) => bySpan(leaf) ?? byRules(leaf);
}
