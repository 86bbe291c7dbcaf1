export interface Emphasis {
  /** Null where Markdown has only the HTML element. */
  delimiter: string | null;
  tag: string;
}

/** Specifications differ on whether symbols are punctuation, so each test takes the stricter view. */
const STARTS_WITH_MARK = /^[\p{P}\p{S}]/u;
const ENDS_WITH_MARK = /[\p{P}\p{S}]$/u;
const FREES_DELIMITER = /^$|[\s\p{P}$+<=>^`|]/u;
/** Punctuation that is plain text wherever it stands. */
const MOVABLE = /[,.:?"'、。，：；！？“”‘’《》〈〉「」『』【】（）…—·]/;

/**
 * `inner` with emphasis, between the characters `before` and `after`. A delimiter does not work between punctuation
 * and a letter, which is the usual case in CJK text, so there the punctuation moves outside: `**注意**：内容`.
 */
export function emphasise(inner: string, { delimiter, tag }: Emphasis, before: string, after: string): string {
  const asHtml = `<${tag}>${inner}</${tag}>`;
  if (delimiter === null) return asHtml;
  let [start, end] = [0, inner.length];
  if (!FREES_DELIMITER.test(before)) while (start < end && isMovable(inner, start)) start++;
  if (!FREES_DELIMITER.test(after)) while (start < end && isMovable(inner, end - 1)) end--;
  const core = inner.slice(start, end);
  const opens = start > 0 || FREES_DELIMITER.test(before) || !STARTS_WITH_MARK.test(core);
  const closes = end < inner.length || FREES_DELIMITER.test(after) || !ENDS_WITH_MARK.test(core.slice(-2));
  const touchesAnother = (start === 0 && /[*~]/.test(before)) || (core.startsWith('*') && !/^(\*+)[^*]+\1$/.test(core));
  if (core === '' || !opens || !closes || touchesAnother) return asHtml;
  return inner.slice(0, start) + delimiter + core + delimiter + inner.slice(end);
}

const isMovable = (text: string, at: number): boolean =>
  (MOVABLE.test(text[at]) || /\s/.test(text[at])) && text[at - 1] !== '\\';
