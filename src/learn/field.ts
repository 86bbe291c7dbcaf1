import { asList, toJson, type Value } from '../language/index.ts';
import { type Node, selector, textOf } from '../tree/index.ts';
import type { Case } from './examples.ts';
import { countRight, type Fit, fitsOf, itemsOf, outcomeOf, type Plain } from './fit.ts';
import { requirePlaces } from './not-found.ts';
import type { Place } from './places.ts';
import { labelsOf } from './rules/labels.ts';
import { type Locator, locatorsOf } from './rules/locators.ts';
import { byCost, type Rule, runSteps, writeSteps } from './rules/rule.ts';

/** Rules to join with `??`. */
export interface Choice {
  rules: Rule[];
  cost: number;
  /** How many cases it gets right. */
  right: number;
}

const COSTS = { firstOfMany: 1.3, fallback: 1.5, nameAbsent: 1.2, wordsAbsent: 5 };
const PLACES_TRIED = 6;
/** Rules are drawn from this many examples, and tried on all. */
const PROPOSERS = 4;
const MOST_LOCATORS = 400;
const MOST_RULES = 3;

/** Of many equal spots, such as each "Yes" in a table, those with the best labels. */
function likeliest(places: Place[], { wanted }: Case<Plain>, name: string): Place[] {
  if (places.length <= PLACES_TRIED) return places;
  const labelCost = (place: Place): number =>
    Math.min(...labelsOf(place, itemsOf(wanted)[0], name, true).map(({ cost }) => cost));
  const labelled = places.slice(PLACES_TRIED).map((place) => ({ place, cost: labelCost(place) }));
  const best = labelled.filter(({ cost }) => Number.isFinite(cost)).toSorted(byCost);
  return [...places.slice(0, PLACES_TRIED), ...best.slice(0, 2).map(({ place }) => place)];
}

function proposeLocators(name: string, cases: Case<Plain>[]): Locator[] {
  const filled = cases.filter(({ wanted }) => itemsOf(wanted).length > 0);
  const canConfirm = new Set(filled.map(({ wanted }) => String(wanted))).size > 1;
  const locators = filled.flatMap((each, at) => {
    const items = itemsOf(each.wanted);
    const [places] = items.map((wanted) => requirePlaces({ ...each, wanted }, name));
    if (at >= PROPOSERS) return [];
    const search = { scope: each.scope, fieldName: name, isList: Array.isArray(each.wanted), canConfirm };
    return likeliest(places, each, name).flatMap((place) => locatorsOf(place, items[0], search));
  });
  const seen = new Set<string>();
  const distinct = locators.toSorted(byCost).filter(({ steps }) => seen.size < seen.add(writeSteps(steps)).size);
  return distinct.slice(0, MOST_LOCATORS);
}

/** Whether a selector finds different texts, so that only their order picks the right one. */
function isAmbiguous(css: string, scope: Node): boolean {
  const [first, ...rest] = selector(css).all(scope);
  return rest.length > 0 && (first.first === null || textOf(first) !== textOf(rest.at(-1)!));
}

/** Starts with the rule that is right most often and leaves the other cases empty, then fills those in turn. */
function chainOf(fits: Fit[], labels: Plain[]): Choice {
  const choice: Choice = { rules: [], cost: -COSTS.fallback, right: 0 };
  let open = labels.map((_, at) => at);
  const isFilled = (at: number): boolean => itemsOf(labels[at]).length > 0;
  while (open.some(isFilled) && choice.rules.length < MOST_RULES) {
    const count = (fit: Fit, outcome: string): number => open.filter((at) => fit.outcomes[at] === outcome).length;
    const useful = fits.filter((fit) => open.some((at) => isFilled(at) && fit.outcomes[at] === 'right'));
    const safe = useful.filter((fit) => count(fit, 'wrong') === 0);
    const pool = safe.length > 0 || choice.rules.length > 0 ? safe : useful;
    const [next] = pool.toSorted((a, b) => count(b, 'right') - count(a, 'right') || a.cost - b.cost);
    if (next === undefined) break;
    choice.rules.push(next);
    choice.cost += next.cost + COSTS.fallback;
    choice.right += open.filter((at) => isFilled(at) && next.outcomes[at] === 'right').length;
    open = open.filter((at) => next.outcomes[at] === 'empty' || (!isFilled(at) && next.outcomes[at] === 'right'));
  }
  choice.right += open.filter((at) => !isFilled(at)).length;
  return choice;
}

function withBackup(fit: Fit, { steps, backup }: Locator, cases: Case<Plain>[]): Rule[] {
  if (backup === undefined || fit.steps.length > steps.length) return [fit];
  const agrees = cases.every(
    ({ scope, wanted }) => outcomeOf(toJson(runSteps(backup.steps, scope)), wanted) === 'right',
  );
  return agrees ? [fit, backup] : [fit];
}

/**
 * The most lasting rule that gives a field's labels. `others` are scopes without labels, where a good rule finds
 * something too. With no rule that fits every case, the one that fits most; it has no rules if none fits any.
 */
export function learnField(name: string, cases: Case<Plain>[], others: Node[], mostCost = Infinity): Choice {
  const labels = cases.map(({ wanted }) => wanted);
  const isList = labels.some(Array.isArray);
  const searches = new Map<string, Value[]>();
  const find = ({ steps }: Rule): Value[] => {
    const [first, key] = [steps.slice(0, 1), steps[0]?.text ?? ''];
    if (!searches.has(key))
      searches.set(
        key,
        cases.map(({ scope }) => runSteps(first, scope)),
      );
    return searches.get(key)!.map((start) => runSteps(steps.slice(1), start));
  };
  const doubtOf = ({ css, isGuess }: Locator, rule: Rule, isCut: boolean): number => {
    const isFirstOfMany = css !== undefined && !isList && cases.some(({ scope }) => isAmbiguous(css, scope));
    const empty = others.filter((scope) => asList(runSteps(rule.steps, scope)).length === 0);
    // A name that is absent elsewhere marks an optional field, but absent words were probably data.
    const emptyCost = isGuess || isCut ? COSTS.wordsAbsent : COSTS.nameAbsent;
    return (isFirstOfMany ? COSTS.firstOfMany : 0) + (emptyCost * empty.length) / (others.length || 1);
  };

  const partial: Fit[] = [];
  let best: { fit: Fit; locator: Locator } | undefined;
  for (const locator of proposeLocators(name, cases)) {
    const budget = (best?.fit.cost ?? mostCost) - locator.cost;
    if (budget <= 0) break;
    for (const ending of fitsOf(find(locator), labels, budget)) {
      if (countRight(ending) === 0) continue;
      const fit = { ...ending, steps: [...locator.steps, ...ending.steps], cost: locator.cost + ending.cost };
      fit.cost += doubtOf(locator, fit, ending.cost > 0);
      if (countRight(fit) < cases.length) partial.push(fit);
      else if (fit.cost < (best?.fit.cost ?? mostCost)) best = { fit, locator };
    }
  }

  const chain = chainOf(partial, labels);
  if (best === undefined) {
    const [single] = partial.toSorted((a, b) => countRight(b) - countRight(a) || a.cost - b.cost);
    const isSingleBetter = chain.rules.length > 0 && countRight(single) > chain.right;
    return isSingleBetter ? { rules: [single], cost: single.cost, right: countRight(single) } : chain;
  }
  if (chain.right === cases.length && chain.cost < best.fit.cost) return chain;
  return { rules: withBackup(best.fit, best.locator, cases), cost: best.fit.cost, right: cases.length };
}

export const writeChoice = ({ rules }: Choice, variable: string): string =>
  rules.map(({ steps }) => variable + (writeSteps(steps) || '.text')).join(' ?? ');
