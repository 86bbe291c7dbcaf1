export { genre } from './genre.ts';
export { intro } from './intro.ts';
export { kind, type PageKind } from './kind.ts';
export { type Media, media, type MediaKind } from './media.ts';
export { title, type TitleCandidate, titleCandidates, type TitleReason } from './title.ts';
