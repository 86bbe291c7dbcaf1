// Hands each element's roles down to what it holds.
import type { Part } from '../part.ts';
import { NOISE_ROLES, Role } from './roles.ts';
import type { Place } from './structure.ts';

/** Names such as `has-sidebar` and `tag-social` sit on wrappers of the content, and say nothing about it. */
const WRAPPER_ROLES = Role.main | Role.article | Role.body | Role.content | Role.forum | Role.product | Role.table;
const CONTENT_ROLES = Role.body | Role.main | Role.description;
const LEAST_WRAPPER_SHARE = 0.15;
const CERTAIN_WRAPPER_SHARE = 0.92;
/** These tags mean what they say, even around a heading. */
const NEVER_WRAPPERS = new Set(['nav', 'footer', 'aside']);

/** `landmarks` are parts that surely belong to the content, such as its headline. */
export function markZones(elements: Place[], landmarks: Part[]): void {
  const pageWords = elements[0].part.words || 1;
  for (const place of elements) {
    const { part, parent } = place;
    if (parent === null) continue;
    const share = part.words / pageWords;
    const mayWrap = share > LEAST_WRAPPER_SHARE && !NEVER_WRAPPERS.has(part.node.tag);
    const isWrapper = share > CERTAIN_WRAPPER_SHARE || (mayWrap && landmarks.some((mark) => part.holds(mark)));
    const roles = isWrapper ? place.roles & WRAPPER_ROLES : place.roles;
    place.zone = parent.zone | roles;

    place.noiseDepth = parent.noiseDepth + (roles & NOISE_ROLES ? 1 : 0);
    if (roles & NOISE_ROLES) place.leaning = -1;
    else place.leaning = roles & CONTENT_ROLES ? 1 : parent.leaning;
  }
}
