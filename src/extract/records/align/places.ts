import { isBlank, isHidden, type Node, Trait, walk } from '../../../tree/index.ts';

/** Tags that stress words, as a search page does with the words searched for. */
const STRESS = new Set(['b', 'strong', 'em', 'i', 'u', 'mark', 'sub', 'sup', 'abbr', 'code', 'wbr']);

/** How many elements around a value say what it is. */
const LINEAGE_DEPTH = 3;

const enum Beside {
  Nothing = 0,
  TextBefore = 1,
  TextAfter = 2,
  Both = TextBefore | TextAfter,
}

const isWords = (node: Node | null): boolean => node !== null && node.isText && !isBlank(node);

const besideOf = (element: Node): Beside =>
  (isWords(element.prev) ? Beside.TextBefore : 0) | (isWords(element.next) ? Beside.TextAfter : 0);

/** A path of tags and classes from the top of a record. What lies at the same place in two records is one field. */
export class Place {
  /** The element here and its nearest ancestors, staying below the record. */
  readonly lineage: Node[];
  private readonly children = new Map<string, Place>();
  private readonly seenBeside = new Set<Beside>();

  constructor(
    readonly parent: Place | null,
    /** The first element found here. */
    readonly element: Node,
  ) {
    this.lineage = parent === null ? [] : [element, ...parent.lineage].slice(0, LINEAGE_DEPTH);
  }

  /** Whether elements here are part of the text around them: they turn up anywhere in it, where a field keeps still. */
  get flows(): boolean {
    const { element, seenBeside } = this;
    if (element.traits & (Trait.Block | Trait.Boxed | Trait.Void)) return false;
    if (STRESS.has(element.tag) && seenBeside.has(Beside.Both)) return true;
    const mayDrift = STRESS.has(element.tag) || element.attr('class') === null;
    return [...seenBeside].filter((beside) => mayDrift || beside !== Beside.Nothing).length > 1;
  }

  /** The place of a child element. Cells go by their position, since their classes often alternate by row. */
  of(element: Node, position: number): Place {
    const [firstClass] = (element.attr('itemprop') ?? element.attr('class') ?? '').trim().split(/\s/, 1);
    const isCell = element.tag === 'td' || element.tag === 'th';
    const step = isCell ? String(position) : `${element.tag}.${firstClass.replace(/\d{3,}/g, '')}`;
    let place = this.children.get(step);
    if (place === undefined) this.children.set(step, (place = new Place(this, element)));
    place.seenBeside.add(besideOf(element));
    return place;
  }
}

/** The place of each visible element in some records, the records themselves included. */
export function placesIn(records: Node[]): Map<Node, Place>[] {
  const top = new Place(null, records[0]);
  return records.map((record) => {
    const places = new Map([[record, top]]);
    const positions = [0];
    const enter = (node: Node): boolean => {
      if (!node.isElement || node.tag === 'svg' || isHidden(node)) return false;
      places.set(node, places.get(node.parent!)!.of(node, positions[positions.length - 1]++));
      positions.push(0);
      return true;
    };
    walk(record, enter, () => positions.pop());
    return places;
  });
}
