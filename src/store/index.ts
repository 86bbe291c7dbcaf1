export type { Finished, Frontier, Lead, Waiting } from './crawl/frontier.ts';
export { checkImported, type ImportedGame, LONGEST } from './games/check.ts';
export { CPU, type Game, GAME_FIELDS, type GameFields, LOCAL_UPLOADER, type Media } from './games/game.ts';
export type { Games } from './games/games.ts';
export type { Outcome } from './games/import.ts';
export type { GameFilter } from './games/listing.ts';
export { type Edge, type PageRequest, type Slice } from './paging.ts';
export { openStore, type Store, type StoreOptions } from './store.ts';
export { StoreError, type StoreErrorCode } from './store-error.ts';
