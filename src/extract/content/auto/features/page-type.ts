// What kind of page this is, which changes what counts as content: replies do in a forum, and not under an article.
import { Cue } from '../cues.ts';
import { PAGE_TYPE_COUNT } from '../declared.ts';
import { Role } from '../roles.ts';
import { share } from '../sums.ts';
import type { Facts, Survey } from '../survey.ts';
import type { FeatureRow } from './row.ts';

export function putPageType(row: FeatureRow, { facts, words, linkWords, prose, core, declared }: Survey): void {
  const wordShare = (test: (fact: Facts) => boolean): number => {
    let passed = 0;
    for (const fact of facts) passed += test(fact) ? fact.line.words : 0;
    return share(passed, words.total);
  };
  row.put(share(prose.total, words.total));
  row.put(share(prose.within(core), prose.total));
  row.put(share(core.words, words.total));
  row.put(share(linkWords.total, words.total));
  row.count(prose.total);
  row.flag(wordShare(({ line }) => line.ideographs > 0) > 0.5);
  row.put(facts.filter(({ cues }) => cues & Cue.price).length / facts.length);
  for (const role of [Role.forum, Role.product, Role.body])
    row.put(wordShare(({ place }) => (place.zone & role) !== 0));
  row.flag(facts.some(({ place }) => place.zone & Role.main));
  row.bits(declared.types, PAGE_TYPE_COUNT);
}
