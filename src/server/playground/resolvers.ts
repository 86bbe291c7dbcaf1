import type { Context } from '../context.ts';
import { requiredPage } from '../resolvers/arguments.ts';
import type { ExplorerResolvers, PageText, QueryResolvers, ResultsResolvers } from '../schema.generated.ts';
import type { PageInput } from '../workers/job.ts';
import type { ExplorerField } from './explore.ts';
import { samples } from './samples.ts';

export const playgroundQueries: Required<Pick<QueryResolvers, 'explore' | 'readPage' | 'samples'>> = {
  explore: (_root, args, { pages }) => requiredPage(args, pages),
  readPage: (_root, args, { jobs, pages }) =>
    typeof args.file === 'string'
      ? jobs.run<PageText>({ kind: 'decode', params: JSON.stringify(args), page: null })
      : requiredPage(args, pages),
  samples,
};

const inWorker =
  (field: ExplorerField) =>
  (page: PageInput, args: object, { jobs }: Context): Promise<never> =>
    jobs.run({ kind: 'explore', field, params: JSON.stringify(args), page });

export const explorerFields: Required<Pick<ExplorerResolvers, ExplorerField>> = {
  tree: inWorker('tree'),
  node: inWorker('node'),
  noise: inWorker('noise'),
  plateau: inWorker('plateau'),
  results: inWorker('results'),
  file: inWorker('file'),
  completion: inWorker('completion'),
  proposal: inWorker('proposal'),
  learn: inWorker('learn'),
};

export const resultsFields: ResultsResolvers = {
  warnings: (_results, _args, { pages }) => pages.warnings.map(({ url, message }) => `${url}: ${message}`),
};
