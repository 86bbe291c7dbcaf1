import { commonAncestor, type Node, perNode } from '../../tree/index.ts';
import { lineOf } from '../ancestry.ts';
import { badExample, type Case, isWantedRecord, type Wanted, type WantedRecord } from '../examples.ts';
import { requirePlaces } from '../not-found.ts';
import type { Place } from '../places.ts';
import { cheapest } from '../ranking.ts';
import { indexOf } from '../text-index.ts';
import type { Scalar } from '../spans.ts';

/** A labelled record, found on its page. */
export interface Reading extends Case<WantedRecord> {
  /** The nodes that its values are in. */
  spots: Node[];
  /** The smallest element that holds them all. */
  core: Node;
  /** The tags above the core. */
  setting: string;
  cost: number;
}

const COSTS = { level: 2, otherSetting: 3, taken: 100 };
const ANCHORS_TRIED = 20;
const SETTING_DEPTH = 24;

/** Every text and number in a record, with the name of its field. */
export function valuesOf(wanted: Wanted | undefined, name = ''): [string, Scalar][] {
  if (Array.isArray(wanted)) return wanted.flatMap((item) => valuesOf(item, name));
  if (isWantedRecord(wanted)) return Object.entries(wanted).flatMap(([key, value]) => valuesOf(value, key));
  return wanted === null || wanted === undefined ? [] : [[name, wanted]];
}

const spotsOf = ({ element, text }: Place): Node[] =>
  text === undefined ? [element] : [text.run.nodes[text.first], text.run.nodes[text.last]];

const positionsIn = perNode((scope) => new Map(indexOf(scope).elements.map((element, at) => [element, at])));

/** How unlikely it is that two places belong to one record. */
function distance(anchor: Place, place: Place, scope: Node): number {
  const levels = lineOf(anchor.element, commonAncestor(anchor.element, place.element)).length;
  const [from, to] = [anchor, place].map(({ element }) => positionsIn(scope).get(element) ?? 0);
  // Between two records that are equally near, a value more often follows than precedes.
  const gap = to < from ? 3 * (from - to) : to - from;
  return COSTS.level * levels + Math.log2(1 + gap) / 2;
}

/** The ways to read a record off its page: for each place of its rarest value, the nearest places of the rest. */
function readingsOf(record: Case<WantedRecord>): Reading[] {
  const values = valuesOf(record.wanted).map(([name, wanted]) => requirePlaces({ ...record, wanted }, name));
  if (values.length === 0) throw badExample(`A record in ${record.origin} has no values.`);
  const [anchors, ...rest] = values.toSorted((a, b) => a.length - b.length);
  return anchors.slice(0, ANCHORS_TRIED).map((anchor) => {
    const costOf = (place: Place): number => 2 * place.cost + distance(anchor, place, record.scope);
    const chosen = [anchor, ...rest.map((places) => cheapest(places, costOf))];
    const core = chosen.map(({ element }) => element).reduce(commonAncestor);
    const setting = lineOf(core, null, SETTING_DEPTH).map(({ tag }) => tag);
    const cost = chosen.reduce((sum, place) => sum + costOf(place), 0);
    return { ...record, spots: chosen.flatMap(spotsOf), core, setting: setting.join(), cost };
  });
}

/** One reading of each record, such that they sit in the same kind of spot and not on top of each other. */
export function locateRecords(records: Case<WantedRecord>[]): Reading[] {
  const readings = records.map(readingsOf);
  const settings = readings.map((each) => new Set(each.map(({ setting }) => setting)));
  const taken = new Set<Node>();
  const costOf = ({ cost, setting, spots }: Reading): number => {
    const strangers = settings.filter((known) => !known.has(setting)).length;
    return cost + COSTS.otherSetting * strangers + (taken.has(spots[0]) ? COSTS.taken : 0);
  };
  return readings.map((candidates) => {
    const best = cheapest(candidates, costOf);
    taken.add(best.spots[0]);
    return best;
  });
}
