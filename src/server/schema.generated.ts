// Generated from schema/*.graphql by `npm run schema`. Do not edit.
/* oxlint-disable typescript/no-explicit-any */
import type { GraphQLResolveInfo, GraphQLScalarType, GraphQLScalarTypeConfig } from 'graphql';
import type { Answers, Listing } from './resolvers/models.ts';
import type { PageInput } from './workers/job.ts';
import type { Collection as StoredCollection } from '../store/index.ts';
import type { Context } from './context.ts';
export type Maybe<T> = T | null;
export type InputMaybe<T> = Maybe<T>;
export type RequireFields<T, K extends keyof T> = Omit<T, K> & { [P in K]-?: NonNullable<T[P]> };
/** All built-in and custom scalars, mapped to their actual values */
export type Scalars = {
  ID: { input: string; output: string };
  String: { input: string; output: string };
  Boolean: { input: boolean; output: boolean };
  Int: { input: number; output: number };
  Float: { input: number; output: number };
  JSON: { input: unknown; output: unknown };
  DateTime: { input: string; output: string };
};

export type Query = {
  __typename?: 'Query';
  extract?: Maybe<Scalars['JSON']['output']>;
  page?: Maybe<Page>;
  queries: Array<StoredQuery>;
  run?: Maybe<Scalars['JSON']['output']>;
  game?: Maybe<Game>;
  games: GameConnection;
  collections: Array<Collection>;
  collection?: Maybe<Collection>;
  explore: Explorer;
  readPage: PageText;
  samples: Array<Sample>;
};

export type QueryExtractArgs = {
  query: Scalars['String']['input'];
  html?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
  charset?: InputMaybe<Scalars['String']['input']>;
  params?: InputMaybe<Scalars['JSON']['input']>;
};

export type QueryPageArgs = {
  html?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
  charset?: InputMaybe<Scalars['String']['input']>;
};

export type QueryRunArgs = {
  name: Scalars['String']['input'];
  html?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
  charset?: InputMaybe<Scalars['String']['input']>;
  params?: InputMaybe<Scalars['JSON']['input']>;
};

export type QueryGameArgs = {
  id: Scalars['ID']['input'];
};

export type QueryGamesArgs = {
  search?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
  uploader?: InputMaybe<Scalars['String']['input']>;
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
};

export type QueryCollectionArgs = {
  name: Scalars['String']['input'];
};

export type QueryExploreArgs = {
  html?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
  charset?: InputMaybe<Scalars['String']['input']>;
};

export type QueryReadPageArgs = {
  file?: InputMaybe<Scalars['String']['input']>;
  encoding?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
};

export type Mutation = {
  __typename?: 'Mutation';
  collectGame: CollectGameResult;
  addGame: Game;
  updateGame: Game;
  deleteGame: Game;
};

export type MutationCollectGameArgs = {
  html?: InputMaybe<Scalars['String']['input']>;
  url?: InputMaybe<Scalars['String']['input']>;
  charset?: InputMaybe<Scalars['String']['input']>;
};

export type MutationAddGameArgs = {
  input: AddGameInput;
};

export type MutationUpdateGameArgs = {
  id: Scalars['ID']['input'];
  version: Scalars['Int']['input'];
  input: UpdateGameInput;
};

export type MutationDeleteGameArgs = {
  id: Scalars['ID']['input'];
  version?: InputMaybe<Scalars['Int']['input']>;
};

export type Page = {
  __typename?: 'Page';
  url?: Maybe<Scalars['String']['output']>;
  kind: PageKind;
  title?: Maybe<Scalars['String']['output']>;
  intro?: Maybe<Scalars['String']['output']>;
  genre?: Maybe<Scalars['String']['output']>;
  media: Array<Media>;
  content?: Maybe<Scalars['String']['output']>;
  meta: Meta;
  text: Scalars['String']['output'];
  all: Array<Element>;
  one?: Maybe<Element>;
};

export type PageMediaArgs = {
  first?: InputMaybe<Scalars['Int']['input']>;
};

export type PageContentArgs = {
  format?: InputMaybe<ContentFormat>;
  method?: InputMaybe<ContentMethod>;
};

export type PageAllArgs = {
  selector: Scalars['String']['input'];
  first?: InputMaybe<Scalars['Int']['input']>;
};

export type PageOneArgs = {
  selector: Scalars['String']['input'];
};

export type Element = {
  __typename?: 'Element';
  tag: Scalars['String']['output'];
  text: Scalars['String']['output'];
  html: Scalars['String']['output'];
  markdown?: Maybe<Scalars['String']['output']>;
  url?: Maybe<Scalars['String']['output']>;
  path?: Maybe<Scalars['String']['output']>;
  attr?: Maybe<Scalars['String']['output']>;
  attributes: Scalars['JSON']['output'];
  all: Array<Element>;
  one?: Maybe<Element>;
};

export type ElementAttrArgs = {
  name: Scalars['String']['input'];
};

export type ElementAllArgs = {
  selector: Scalars['String']['input'];
  first?: InputMaybe<Scalars['Int']['input']>;
};

export type ElementOneArgs = {
  selector: Scalars['String']['input'];
};

export type Meta = {
  __typename?: 'Meta';
  title?: Maybe<Scalars['String']['output']>;
  description?: Maybe<Scalars['String']['output']>;
  author?: Maybe<Scalars['String']['output']>;
  date?: Maybe<Scalars['String']['output']>;
  language?: Maybe<Scalars['String']['output']>;
  image?: Maybe<Scalars['String']['output']>;
  canonical?: Maybe<Scalars['String']['output']>;
};

export type PageKind = 'resource' | 'index' | 'other';

export type ContentFormat = 'text' | 'markdown' | 'html';

export type ContentMethod = 'auto' | 'rules' | 'plateau' | 'finn' | 'gupta';

export type Media = {
  __typename?: 'Media';
  url: Scalars['String']['output'];
  kind: Scalars['String']['output'];
};

export type StoredQuery = {
  __typename?: 'StoredQuery';
  name: Scalars['String']['output'];
  description?: Maybe<Scalars['String']['output']>;
  text: Scalars['String']['output'];
  readsPage: Scalars['Boolean']['output'];
  parameters: Array<QueryParameter>;
};

export type QueryParameter = {
  __typename?: 'QueryParameter';
  name: Scalars['String']['output'];
  required: Scalars['Boolean']['output'];
  default?: Maybe<Scalars['JSON']['output']>;
};

export type Game = {
  __typename?: 'Game';
  id: Scalars['ID']['output'];
  title: Scalars['String']['output'];
  description?: Maybe<Scalars['String']['output']>;
  uploader: Scalars['String']['output'];
  collectedAt: Scalars['DateTime']['output'];
  type?: Maybe<Scalars['String']['output']>;
  source?: Maybe<Scalars['String']['output']>;
  media: Array<Media>;
  version: Scalars['Int']['output'];
  corrected: Array<Scalars['String']['output']>;
};

export type GameConnection = {
  __typename?: 'GameConnection';
  edges: Array<GameEdge>;
  nodes: Array<Game>;
  pageInfo: PageInfo;
  totalCount: Scalars['Int']['output'];
};

export type GameEdge = {
  __typename?: 'GameEdge';
  cursor: Scalars['String']['output'];
  node: Game;
};

export type Collection = {
  __typename?: 'Collection';
  name: Scalars['String']['output'];
  key: Array<Scalars['String']['output']>;
  rowCount: Scalars['Int']['output'];
  columns: Array<CollectionColumn>;
  rows: RowConnection;
};

export type CollectionRowsArgs = {
  first?: InputMaybe<Scalars['Int']['input']>;
  after?: InputMaybe<Scalars['String']['input']>;
};

export type CollectionColumn = {
  __typename?: 'CollectionColumn';
  field: Scalars['String']['output'];
  type: Scalars['String']['output'];
  table: Scalars['String']['output'];
  column: Scalars['String']['output'];
};

export type RowConnection = {
  __typename?: 'RowConnection';
  edges: Array<RowEdge>;
  nodes: Array<Maybe<Scalars['JSON']['output']>>;
  pageInfo: PageInfo;
  totalCount: Scalars['Int']['output'];
};

export type RowEdge = {
  __typename?: 'RowEdge';
  cursor: Scalars['String']['output'];
  node?: Maybe<Scalars['JSON']['output']>;
};

export type PageInfo = {
  __typename?: 'PageInfo';
  hasNextPage: Scalars['Boolean']['output'];
  hasPreviousPage: Scalars['Boolean']['output'];
  startCursor?: Maybe<Scalars['String']['output']>;
  endCursor?: Maybe<Scalars['String']['output']>;
};

export type CollectGameResult = {
  __typename?: 'CollectGameResult';
  outcome: CollectOutcome;
  kind: PageKind;
  game?: Maybe<Game>;
  reason?: Maybe<Scalars['String']['output']>;
};

export type CollectOutcome = 'added' | 'updated' | 'unchanged' | 'skipped';

export type AddGameInput = {
  title: Scalars['String']['input'];
  description?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
  source?: InputMaybe<Scalars['String']['input']>;
  media?: InputMaybe<Array<MediaInput>>;
};

export type UpdateGameInput = {
  title?: InputMaybe<Scalars['String']['input']>;
  description?: InputMaybe<Scalars['String']['input']>;
  type?: InputMaybe<Scalars['String']['input']>;
  source?: InputMaybe<Scalars['String']['input']>;
  media?: InputMaybe<Array<MediaInput>>;
};

export type MediaInput = {
  url: Scalars['String']['input'];
  kind: Scalars['String']['input'];
};

export type PageText = {
  __typename?: 'PageText';
  html: Scalars['String']['output'];
  url?: Maybe<Scalars['String']['output']>;
  charset?: Maybe<Scalars['String']['output']>;
};

export type Sample = {
  __typename?: 'Sample';
  name: Scalars['String']['output'];
  title: Scalars['String']['output'];
  html: Scalars['String']['output'];
};

export type Explorer = {
  __typename?: 'Explorer';
  tree: Scalars['JSON']['output'];
  node?: Maybe<PickedNode>;
  noise: Array<DroppedNode>;
  plateau: Plateau;
  results: Results;
  file: Scalars['String']['output'];
  completion: Completion;
  proposal?: Maybe<Scalars['String']['output']>;
  learn: Scalars['String']['output'];
};

export type ExplorerTreeArgs = {
  styled?: InputMaybe<Scalars['Boolean']['input']>;
};

export type ExplorerNodeArgs = {
  id: Scalars['Int']['input'];
};

export type ExplorerResultsArgs = {
  query: Scalars['String']['input'];
};

export type ExplorerFileArgs = {
  query: Scalars['String']['input'];
  format: FileFormat;
};

export type ExplorerCompletionArgs = {
  query: Scalars['String']['input'];
  cursor: Scalars['Int']['input'];
};

export type ExplorerLearnArgs = {
  picks: Array<PickInput>;
};

export type PickedNode = {
  __typename?: 'PickedNode';
  selector: Scalars['String']['output'];
  lookalikes: Array<Scalars['Int']['output']>;
  values: Array<PickedValue>;
};

export type PickedValue = {
  __typename?: 'PickedValue';
  reading: Reading;
  value: Scalars['String']['output'];
};

export type Reading = 'text' | 'labelled' | 'number' | 'image' | 'link';

export type PickInput = {
  name: Scalars['String']['input'];
  node: Scalars['Int']['input'];
  reading: Reading;
};

export type DroppedNode = {
  __typename?: 'DroppedNode';
  node: Scalars['Int']['output'];
  rule: Scalars['String']['output'];
  evidence: Scalars['String']['output'];
};

export type Plateau = {
  __typename?: 'Plateau';
  points: Array<PlateauPoint>;
  start: Scalars['Float']['output'];
  end: Scalars['Float']['output'];
  glimpse: Scalars['String']['output'];
};

export type PlateauPoint = {
  __typename?: 'PlateauPoint';
  tokens: Scalars['Float']['output'];
  weight: Scalars['Float']['output'];
};

export type Results = {
  __typename?: 'Results';
  mistake?: Maybe<Mistake>;
  warnings?: Maybe<Array<Scalars['String']['output']>>;
  total: Scalars['Int']['output'];
  rows: Scalars['JSON']['output'];
  columns: Array<Scalars['String']['output']>;
  cells: Scalars['JSON']['output'];
};

export type Mistake = {
  __typename?: 'Mistake';
  message: Scalars['String']['output'];
  start: Scalars['Int']['output'];
  end: Scalars['Int']['output'];
};

export type FileFormat = 'csv' | 'json';

export type Completion = {
  __typename?: 'Completion';
  from: Scalars['Int']['output'];
  choices: Array<Choice>;
};

export type Choice = {
  __typename?: 'Choice';
  text: Scalars['String']['output'];
  kind: Scalars['String']['output'];
  detail?: Maybe<Scalars['String']['output']>;
};

export type ResolverTypeWrapper<T> = Promise<T> | T;

export type ResolverWithResolve<TResult, TParent, TContext, TArgs> = {
  resolve: ResolverFn<TResult, TParent, TContext, TArgs>;
};
export type Resolver<
  TResult,
  TParent = Record<PropertyKey, never>,
  TContext = Record<PropertyKey, never>,
  TArgs = Record<PropertyKey, never>,
> = ResolverFn<TResult, TParent, TContext, TArgs> | ResolverWithResolve<TResult, TParent, TContext, TArgs>;

export type ResolverFn<TResult, TParent, TContext, TArgs> = (
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo,
) => Promise<TResult> | TResult;

export type SubscriptionSubscribeFn<TResult, TParent, TContext, TArgs> = (
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo,
) => AsyncIterable<TResult> | Promise<AsyncIterable<TResult>>;

export type SubscriptionResolveFn<TResult, TParent, TContext, TArgs> = (
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo,
) => TResult | Promise<TResult>;

export interface SubscriptionSubscriberObject<TResult, TKey extends string, TParent, TContext, TArgs> {
  subscribe: SubscriptionSubscribeFn<{ [key in TKey]: TResult }, TParent, TContext, TArgs>;
  resolve?: SubscriptionResolveFn<TResult, { [key in TKey]: TResult }, TContext, TArgs>;
}

export interface SubscriptionResolverObject<TResult, TParent, TContext, TArgs> {
  subscribe: SubscriptionSubscribeFn<any, TParent, TContext, TArgs>;
  resolve: SubscriptionResolveFn<TResult, any, TContext, TArgs>;
}

export type SubscriptionObject<TResult, TKey extends string, TParent, TContext, TArgs> =
  | SubscriptionSubscriberObject<TResult, TKey, TParent, TContext, TArgs>
  | SubscriptionResolverObject<TResult, TParent, TContext, TArgs>;

export type SubscriptionResolver<
  TResult,
  TKey extends string,
  TParent = Record<PropertyKey, never>,
  TContext = Record<PropertyKey, never>,
  TArgs = Record<PropertyKey, never>,
> =
  | ((...args: any[]) => SubscriptionObject<TResult, TKey, TParent, TContext, TArgs>)
  | SubscriptionObject<TResult, TKey, TParent, TContext, TArgs>;

export type TypeResolveFn<TTypes, TParent = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>> = (
  parent: TParent,
  context: TContext,
  info: GraphQLResolveInfo,
) => Maybe<TTypes> | Promise<Maybe<TTypes>>;

export type IsTypeOfResolverFn<T = Record<PropertyKey, never>, TContext = Record<PropertyKey, never>> = (
  obj: T,
  context: TContext,
  info: GraphQLResolveInfo,
) => boolean | Promise<boolean>;

export type NextResolverFn<T> = () => Promise<T>;

export type DirectiveResolverFn<
  TResult = Record<PropertyKey, never>,
  TParent = Record<PropertyKey, never>,
  TContext = Record<PropertyKey, never>,
  TArgs = Record<PropertyKey, never>,
> = (
  next: NextResolverFn<TResult>,
  parent: TParent,
  args: TArgs,
  context: TContext,
  info: GraphQLResolveInfo,
) => TResult | Promise<TResult>;

/** Mapping between all available schema types and the resolvers types */
export type ResolversTypes = {
  JSON: ResolverTypeWrapper<Scalars['JSON']['output']>;
  DateTime: ResolverTypeWrapper<Scalars['DateTime']['output']>;
  Query: ResolverTypeWrapper<Record<PropertyKey, never>>;
  String: ResolverTypeWrapper<Scalars['String']['output']>;
  ID: ResolverTypeWrapper<Scalars['ID']['output']>;
  Int: ResolverTypeWrapper<Scalars['Int']['output']>;
  Mutation: ResolverTypeWrapper<Record<PropertyKey, never>>;
  Page: ResolverTypeWrapper<Answers>;
  Element: ResolverTypeWrapper<Answers>;
  Meta: ResolverTypeWrapper<Meta>;
  PageKind: PageKind;
  ContentFormat: ContentFormat;
  ContentMethod: ContentMethod;
  Media: ResolverTypeWrapper<Media>;
  StoredQuery: ResolverTypeWrapper<StoredQuery>;
  Boolean: ResolverTypeWrapper<Scalars['Boolean']['output']>;
  QueryParameter: ResolverTypeWrapper<QueryParameter>;
  Game: ResolverTypeWrapper<Game>;
  GameConnection: ResolverTypeWrapper<Listing<Game>>;
  GameEdge: ResolverTypeWrapper<GameEdge>;
  Collection: ResolverTypeWrapper<StoredCollection>;
  CollectionColumn: ResolverTypeWrapper<CollectionColumn>;
  RowConnection: ResolverTypeWrapper<Listing<unknown>>;
  RowEdge: ResolverTypeWrapper<RowEdge>;
  PageInfo: ResolverTypeWrapper<PageInfo>;
  CollectGameResult: ResolverTypeWrapper<CollectGameResult>;
  CollectOutcome: CollectOutcome;
  AddGameInput: AddGameInput;
  UpdateGameInput: UpdateGameInput;
  MediaInput: MediaInput;
  PageText: ResolverTypeWrapper<PageText>;
  Sample: ResolverTypeWrapper<Sample>;
  Explorer: ResolverTypeWrapper<PageInput>;
  PickedNode: ResolverTypeWrapper<PickedNode>;
  PickedValue: ResolverTypeWrapper<PickedValue>;
  Reading: Reading;
  PickInput: PickInput;
  DroppedNode: ResolverTypeWrapper<DroppedNode>;
  Plateau: ResolverTypeWrapper<Plateau>;
  Float: ResolverTypeWrapper<Scalars['Float']['output']>;
  PlateauPoint: ResolverTypeWrapper<PlateauPoint>;
  Results: ResolverTypeWrapper<Results>;
  Mistake: ResolverTypeWrapper<Mistake>;
  FileFormat: FileFormat;
  Completion: ResolverTypeWrapper<Completion>;
  Choice: ResolverTypeWrapper<Choice>;
};

/** Mapping between all available schema types and the resolvers parents */
export type ResolversParentTypes = {
  JSON: Scalars['JSON']['output'];
  DateTime: Scalars['DateTime']['output'];
  Query: Record<PropertyKey, never>;
  String: Scalars['String']['output'];
  ID: Scalars['ID']['output'];
  Int: Scalars['Int']['output'];
  Mutation: Record<PropertyKey, never>;
  Page: Answers;
  Element: Answers;
  Meta: Meta;
  Media: Media;
  StoredQuery: StoredQuery;
  Boolean: Scalars['Boolean']['output'];
  QueryParameter: QueryParameter;
  Game: Game;
  GameConnection: Listing<Game>;
  GameEdge: GameEdge;
  Collection: StoredCollection;
  CollectionColumn: CollectionColumn;
  RowConnection: Listing<unknown>;
  RowEdge: RowEdge;
  PageInfo: PageInfo;
  CollectGameResult: CollectGameResult;
  AddGameInput: AddGameInput;
  UpdateGameInput: UpdateGameInput;
  MediaInput: MediaInput;
  PageText: PageText;
  Sample: Sample;
  Explorer: PageInput;
  PickedNode: PickedNode;
  PickedValue: PickedValue;
  PickInput: PickInput;
  DroppedNode: DroppedNode;
  Plateau: Plateau;
  Float: Scalars['Float']['output'];
  PlateauPoint: PlateauPoint;
  Results: Results;
  Mistake: Mistake;
  Completion: Completion;
  Choice: Choice;
};

export interface JsonScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['JSON'], any> {
  name: 'JSON';
}

export interface DateTimeScalarConfig extends GraphQLScalarTypeConfig<ResolversTypes['DateTime'], any> {
  name: 'DateTime';
}

export type QueryResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Query'] = ResolversParentTypes['Query'],
> = {
  extract?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, RequireFields<QueryExtractArgs, 'query'>>;
  page?: Resolver<Maybe<ResolversTypes['Page']>, ParentType, ContextType, Partial<QueryPageArgs>>;
  queries?: Resolver<Array<ResolversTypes['StoredQuery']>, ParentType, ContextType>;
  run?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType, RequireFields<QueryRunArgs, 'name'>>;
  game?: Resolver<Maybe<ResolversTypes['Game']>, ParentType, ContextType, RequireFields<QueryGameArgs, 'id'>>;
  games?: Resolver<ResolversTypes['GameConnection'], ParentType, ContextType, RequireFields<QueryGamesArgs, 'first'>>;
  collections?: Resolver<Array<ResolversTypes['Collection']>, ParentType, ContextType>;
  collection?: Resolver<
    Maybe<ResolversTypes['Collection']>,
    ParentType,
    ContextType,
    RequireFields<QueryCollectionArgs, 'name'>
  >;
  explore?: Resolver<ResolversTypes['Explorer'], ParentType, ContextType, Partial<QueryExploreArgs>>;
  readPage?: Resolver<ResolversTypes['PageText'], ParentType, ContextType, Partial<QueryReadPageArgs>>;
  samples?: Resolver<Array<ResolversTypes['Sample']>, ParentType, ContextType>;
};

export type MutationResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Mutation'] = ResolversParentTypes['Mutation'],
> = {
  collectGame?: Resolver<
    ResolversTypes['CollectGameResult'],
    ParentType,
    ContextType,
    Partial<MutationCollectGameArgs>
  >;
  addGame?: Resolver<ResolversTypes['Game'], ParentType, ContextType, RequireFields<MutationAddGameArgs, 'input'>>;
  updateGame?: Resolver<
    ResolversTypes['Game'],
    ParentType,
    ContextType,
    RequireFields<MutationUpdateGameArgs, 'id' | 'version' | 'input'>
  >;
  deleteGame?: Resolver<ResolversTypes['Game'], ParentType, ContextType, RequireFields<MutationDeleteGameArgs, 'id'>>;
};

export type PageResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Page'] = ResolversParentTypes['Page'],
> = {
  url?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['PageKind'], ParentType, ContextType>;
  title?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  intro?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  genre?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  media?: Resolver<Array<ResolversTypes['Media']>, ParentType, ContextType, RequireFields<PageMediaArgs, 'first'>>;
  content?: Resolver<
    Maybe<ResolversTypes['String']>,
    ParentType,
    ContextType,
    RequireFields<PageContentArgs, 'format' | 'method'>
  >;
  meta?: Resolver<ResolversTypes['Meta'], ParentType, ContextType>;
  text?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  all?: Resolver<Array<ResolversTypes['Element']>, ParentType, ContextType, RequireFields<PageAllArgs, 'selector'>>;
  one?: Resolver<Maybe<ResolversTypes['Element']>, ParentType, ContextType, RequireFields<PageOneArgs, 'selector'>>;
};

export type ElementResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Element'] = ResolversParentTypes['Element'],
> = {
  tag?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  text?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  html?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  markdown?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  url?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  path?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  attr?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType, RequireFields<ElementAttrArgs, 'name'>>;
  attributes?: Resolver<ResolversTypes['JSON'], ParentType, ContextType>;
  all?: Resolver<Array<ResolversTypes['Element']>, ParentType, ContextType, RequireFields<ElementAllArgs, 'selector'>>;
  one?: Resolver<Maybe<ResolversTypes['Element']>, ParentType, ContextType, RequireFields<ElementOneArgs, 'selector'>>;
};

export type MetaResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Meta'] = ResolversParentTypes['Meta'],
> = {
  title?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  description?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  author?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  date?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  language?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  image?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  canonical?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type MediaResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Media'] = ResolversParentTypes['Media'],
> = {
  url?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
};

export type StoredQueryResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['StoredQuery'] = ResolversParentTypes['StoredQuery'],
> = {
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  description?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  text?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  readsPage?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  parameters?: Resolver<Array<ResolversTypes['QueryParameter']>, ParentType, ContextType>;
};

export type QueryParameterResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['QueryParameter'] = ResolversParentTypes['QueryParameter'],
> = {
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  required?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  default?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type GameResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Game'] = ResolversParentTypes['Game'],
> = {
  id?: Resolver<ResolversTypes['ID'], ParentType, ContextType>;
  title?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  description?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  uploader?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  collectedAt?: Resolver<ResolversTypes['DateTime'], ParentType, ContextType>;
  type?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  source?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  media?: Resolver<Array<ResolversTypes['Media']>, ParentType, ContextType>;
  version?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  corrected?: Resolver<Array<ResolversTypes['String']>, ParentType, ContextType>;
};

export type GameConnectionResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['GameConnection'] = ResolversParentTypes['GameConnection'],
> = {
  edges?: Resolver<Array<ResolversTypes['GameEdge']>, ParentType, ContextType>;
  nodes?: Resolver<Array<ResolversTypes['Game']>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type GameEdgeResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['GameEdge'] = ResolversParentTypes['GameEdge'],
> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<ResolversTypes['Game'], ParentType, ContextType>;
};

export type CollectionResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Collection'] = ResolversParentTypes['Collection'],
> = {
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  key?: Resolver<Array<ResolversTypes['String']>, ParentType, ContextType>;
  rowCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  columns?: Resolver<Array<ResolversTypes['CollectionColumn']>, ParentType, ContextType>;
  rows?: Resolver<ResolversTypes['RowConnection'], ParentType, ContextType, RequireFields<CollectionRowsArgs, 'first'>>;
};

export type CollectionColumnResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['CollectionColumn'] = ResolversParentTypes['CollectionColumn'],
> = {
  field?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  type?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  table?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  column?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
};

export type RowConnectionResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['RowConnection'] = ResolversParentTypes['RowConnection'],
> = {
  edges?: Resolver<Array<ResolversTypes['RowEdge']>, ParentType, ContextType>;
  nodes?: Resolver<Array<Maybe<ResolversTypes['JSON']>>, ParentType, ContextType>;
  pageInfo?: Resolver<ResolversTypes['PageInfo'], ParentType, ContextType>;
  totalCount?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type RowEdgeResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['RowEdge'] = ResolversParentTypes['RowEdge'],
> = {
  cursor?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  node?: Resolver<Maybe<ResolversTypes['JSON']>, ParentType, ContextType>;
};

export type PageInfoResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['PageInfo'] = ResolversParentTypes['PageInfo'],
> = {
  hasNextPage?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  hasPreviousPage?: Resolver<ResolversTypes['Boolean'], ParentType, ContextType>;
  startCursor?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  endCursor?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type CollectGameResultResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['CollectGameResult'] = ResolversParentTypes['CollectGameResult'],
> = {
  outcome?: Resolver<ResolversTypes['CollectOutcome'], ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['PageKind'], ParentType, ContextType>;
  game?: Resolver<Maybe<ResolversTypes['Game']>, ParentType, ContextType>;
  reason?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type PageTextResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['PageText'] = ResolversParentTypes['PageText'],
> = {
  html?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  url?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  charset?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type SampleResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Sample'] = ResolversParentTypes['Sample'],
> = {
  name?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  title?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  html?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
};

export type ExplorerResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Explorer'] = ResolversParentTypes['Explorer'],
> = {
  tree?: Resolver<ResolversTypes['JSON'], ParentType, ContextType, Partial<ExplorerTreeArgs>>;
  node?: Resolver<Maybe<ResolversTypes['PickedNode']>, ParentType, ContextType, RequireFields<ExplorerNodeArgs, 'id'>>;
  noise?: Resolver<Array<ResolversTypes['DroppedNode']>, ParentType, ContextType>;
  plateau?: Resolver<ResolversTypes['Plateau'], ParentType, ContextType>;
  results?: Resolver<ResolversTypes['Results'], ParentType, ContextType, RequireFields<ExplorerResultsArgs, 'query'>>;
  file?: Resolver<
    ResolversTypes['String'],
    ParentType,
    ContextType,
    RequireFields<ExplorerFileArgs, 'query' | 'format'>
  >;
  completion?: Resolver<
    ResolversTypes['Completion'],
    ParentType,
    ContextType,
    RequireFields<ExplorerCompletionArgs, 'query' | 'cursor'>
  >;
  proposal?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
  learn?: Resolver<ResolversTypes['String'], ParentType, ContextType, RequireFields<ExplorerLearnArgs, 'picks'>>;
};

export type PickedNodeResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['PickedNode'] = ResolversParentTypes['PickedNode'],
> = {
  selector?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  lookalikes?: Resolver<Array<ResolversTypes['Int']>, ParentType, ContextType>;
  values?: Resolver<Array<ResolversTypes['PickedValue']>, ParentType, ContextType>;
};

export type PickedValueResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['PickedValue'] = ResolversParentTypes['PickedValue'],
> = {
  reading?: Resolver<ResolversTypes['Reading'], ParentType, ContextType>;
  value?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
};

export type DroppedNodeResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['DroppedNode'] = ResolversParentTypes['DroppedNode'],
> = {
  node?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  rule?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  evidence?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
};

export type PlateauResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Plateau'] = ResolversParentTypes['Plateau'],
> = {
  points?: Resolver<Array<ResolversTypes['PlateauPoint']>, ParentType, ContextType>;
  start?: Resolver<ResolversTypes['Float'], ParentType, ContextType>;
  end?: Resolver<ResolversTypes['Float'], ParentType, ContextType>;
  glimpse?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
};

export type PlateauPointResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['PlateauPoint'] = ResolversParentTypes['PlateauPoint'],
> = {
  tokens?: Resolver<ResolversTypes['Float'], ParentType, ContextType>;
  weight?: Resolver<ResolversTypes['Float'], ParentType, ContextType>;
};

export type ResultsResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Results'] = ResolversParentTypes['Results'],
> = {
  mistake?: Resolver<Maybe<ResolversTypes['Mistake']>, ParentType, ContextType>;
  warnings?: Resolver<Maybe<Array<ResolversTypes['String']>>, ParentType, ContextType>;
  total?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  rows?: Resolver<ResolversTypes['JSON'], ParentType, ContextType>;
  columns?: Resolver<Array<ResolversTypes['String']>, ParentType, ContextType>;
  cells?: Resolver<ResolversTypes['JSON'], ParentType, ContextType>;
};

export type MistakeResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Mistake'] = ResolversParentTypes['Mistake'],
> = {
  message?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  start?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  end?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
};

export type CompletionResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Completion'] = ResolversParentTypes['Completion'],
> = {
  from?: Resolver<ResolversTypes['Int'], ParentType, ContextType>;
  choices?: Resolver<Array<ResolversTypes['Choice']>, ParentType, ContextType>;
};

export type ChoiceResolvers<
  ContextType = Context,
  ParentType extends ResolversParentTypes['Choice'] = ResolversParentTypes['Choice'],
> = {
  text?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  kind?: Resolver<ResolversTypes['String'], ParentType, ContextType>;
  detail?: Resolver<Maybe<ResolversTypes['String']>, ParentType, ContextType>;
};

export type Resolvers<ContextType = Context> = {
  JSON?: GraphQLScalarType;
  DateTime?: GraphQLScalarType;
  Query?: QueryResolvers<ContextType>;
  Mutation?: MutationResolvers<ContextType>;
  Page?: PageResolvers<ContextType>;
  Element?: ElementResolvers<ContextType>;
  Meta?: MetaResolvers<ContextType>;
  Media?: MediaResolvers<ContextType>;
  StoredQuery?: StoredQueryResolvers<ContextType>;
  QueryParameter?: QueryParameterResolvers<ContextType>;
  Game?: GameResolvers<ContextType>;
  GameConnection?: GameConnectionResolvers<ContextType>;
  GameEdge?: GameEdgeResolvers<ContextType>;
  Collection?: CollectionResolvers<ContextType>;
  CollectionColumn?: CollectionColumnResolvers<ContextType>;
  RowConnection?: RowConnectionResolvers<ContextType>;
  RowEdge?: RowEdgeResolvers<ContextType>;
  PageInfo?: PageInfoResolvers<ContextType>;
  CollectGameResult?: CollectGameResultResolvers<ContextType>;
  PageText?: PageTextResolvers<ContextType>;
  Sample?: SampleResolvers<ContextType>;
  Explorer?: ExplorerResolvers<ContextType>;
  PickedNode?: PickedNodeResolvers<ContextType>;
  PickedValue?: PickedValueResolvers<ContextType>;
  DroppedNode?: DroppedNodeResolvers<ContextType>;
  Plateau?: PlateauResolvers<ContextType>;
  PlateauPoint?: PlateauPointResolvers<ContextType>;
  Results?: ResultsResolvers<ContextType>;
  Mistake?: MistakeResolvers<ContextType>;
  Completion?: CompletionResolvers<ContextType>;
  Choice?: ChoiceResolvers<ContextType>;
};
