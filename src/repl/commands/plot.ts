import type { PlateauCurve } from '../../extract/content/index.ts';
import type { Piece } from '../screen.ts';

const HEIGHT = 12;

/** The tag and word curve as lines of text: tokens across, their summed weight up, and the chosen span marked. */
export function plot({ points, start, end }: PlateauCurve, width: number): Piece[][] {
  const total = Math.max(1, points.at(-1)!.tokens);
  const top = Math.max(1, points.at(-1)!.weight);
  let at = 0;
  const columns = Array.from({ length: width }, (_, column) => {
    const [from, to] = [(column * total) / width, ((column + 1) * total) / width];
    while (at + 1 < points.length && points[at + 1].tokens <= to) at++;
    return { level: Math.round((points[at].weight / top) * (HEIGHT - 1)), isChosen: to > start && from < end };
  });

  const rows = Array.from({ length: HEIGHT }, (_, row): Piece[] => [
    ['│', 'dim'],
    ...columns.map(({ level, isChosen }): Piece => {
      if (level !== HEIGHT - 1 - row) return ' ';
      return isChosen ? ['█', 'green'] : '•';
    }),
  ]);
  const axis = columns.map(({ isChosen }): Piece => (isChosen ? ['━', 'green'] : ['─', 'dim']));
  return [[['tags', 'dim']], ...rows, [['└', 'dim'], ...axis]];
}
