import {
  type DocumentNode,
  type FieldNode,
  type FragmentDefinitionNode,
  Kind,
  Location,
  type SelectionSetNode,
} from 'graphql';
import { Refusal } from './errors.ts';
import type { ServerLimits } from './settings.ts';

export const DEFAULT_PAGE_SIZE = 20;
export const LARGEST_PAGE_SIZE = 100;

/** Validation compares every pair of fields that have one name, so their number is bounded before it starts. */
const MOST_SELECTIONS = 600;

/** Of a field that goes to a worker or to the database. Any other costs 1. */
const TRIP_COST = 100;
const NESTED_TRIPS = new Set(['totalCount', 'rows', 'columns']);
const PAGED_FIELDS = new Set(['games', 'rows']);

interface Position {
  depth: number;
  /** How many times the fields here may be answered. */
  repeats: number;
}

function pageSizeOf({ name, arguments: given = [] }: FieldNode): number {
  if (!PAGED_FIELDS.has(name.value)) return 1;
  const first = given.find((argument) => argument.name.value === 'first')?.value;
  if (first === undefined || first.kind === Kind.NULL) return DEFAULT_PAGE_SIZE;
  const size = first.kind === Kind.INT ? Number(first.value) : LARGEST_PAGE_SIZE;
  return Math.min(Math.max(size, 1), LARGEST_PAGE_SIZE);
}

function costOf({ name }: FieldNode, { depth, repeats }: Position): number {
  const isTrip = depth === 1 ? !name.value.startsWith('__') : NESTED_TRIPS.has(name.value);
  return isTrip ? TRIP_COST : repeats;
}

function bound(amount: number, limit: number, what: string, advice: string): void {
  if (amount > limit) throw new Refusal('too-complex', `The request is over the limit of ${limit} ${what}. ${advice}`);
}

/** Refuses a request that asks too much. It has not been validated, so its fragments may be missing or circular. */
export function checkCost({ definitions, loc }: DocumentNode, { maxDepth, maxAliases, maxCost }: ServerLimits): void {
  // mercurius takes a query that is JSON for a ready-made syntax tree, which no parser has checked.
  if (!(loc instanceof Location)) throw new Refusal('bad-request', 'The query must be GraphQL text, not JSON.');

  const fragments = new Map<string, FragmentDefinitionNode>();
  for (const each of definitions) if (each.kind === Kind.FRAGMENT_DEFINITION) fragments.set(each.name.value, each);
  const unvisited = new Set(definitions);
  const total = { selections: 0, aliases: 0, cost: 0 };

  function visit(set: SelectionSetNode | undefined, position: Position): void {
    for (const selection of set?.selections ?? []) {
      bound(++total.selections, MOST_SELECTIONS, 'fields', 'Split it up.');
      if (selection.kind === Kind.INLINE_FRAGMENT) {
        visit(selection.selectionSet, position);
      } else if (selection.kind === Kind.FRAGMENT_SPREAD) {
        const fragment = fragments.get(selection.name.value);
        if (fragment !== undefined) unvisited.delete(fragment);
        visit(fragment?.selectionSet, position);
      } else {
        bound(position.depth, maxDepth, 'in depth', 'Raise it with --max-depth.');
        if (selection.alias) bound(++total.aliases, maxAliases, 'aliases', 'Raise it with --max-aliases.');
        bound((total.cost += costOf(selection, position)), maxCost, 'in cost', 'Raise it with --max-cost.');
        visit(selection.selectionSet, { depth: position.depth + 1, repeats: position.repeats * pageSizeOf(selection) });
      }
    }
  }

  for (const each of definitions) {
    if (each.kind === Kind.OPERATION_DEFINITION) visit(each.selectionSet, { depth: 1, repeats: 1 });
  }
  // Fragments that nothing uses are validated too.
  for (const each of unvisited) {
    if (each.kind === Kind.FRAGMENT_DEFINITION) visit(each.selectionSet, { depth: 2, repeats: 1 });
  }
}
