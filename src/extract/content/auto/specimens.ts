import { parsePage } from '../../../tree/index.ts';
import { outlineOf } from '../outline.ts';
import { Passage } from './features/passage.ts';
import { Position } from './features/position.ts';
import { Surroundings } from './features/surroundings.ts';
import { Handicaps } from './handicaps.ts';
import { surveyOf } from './survey.ts';
import { Topic } from './topic.ts';

/** Half words, in and out of links, so that the counts are fractions from the start. */
const SAMPLE = '<div><p>一二三<a href="/">四</a></p><p>五</p></div>';

/**
 * One object of each class that a page is read with. A full garbage collection that finds none alive forgets their
 * shapes, and the optimised code with them, so that the next hundred pages take more than twice as long.
 */
export function specimens(): object[] {
  const page = surveyOf(outlineOf(parsePage(SAMPLE)));
  return [new Surroundings(page), new Position(page), new Passage(page), new Handicaps(page), new Topic('')];
}
