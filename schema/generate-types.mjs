// Writes the resolver types from the SDL (npm run schema). With --check, fails if they are stale.
import { readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { codegen } from '@graphql-codegen/core';
import * as typescript from '@graphql-codegen/typescript';
import * as resolvers from '@graphql-codegen/typescript-resolvers';
import { parse } from 'graphql';
import { format, resolveConfig } from 'prettier';

const SDL = ['weboql.graphql', 'playground.graphql'].map((name) =>
  readFileSync(new URL(name, import.meta.url), 'utf8'),
);
const TYPES = fileURLToPath(new URL('../src/server/schema.generated.ts', import.meta.url));
const HEADER =
  '// Generated from schema/*.graphql by `npm run schema`. Do not edit.\n/* oxlint-disable typescript/no-explicit-any */\n';

const generated = await codegen({
  filename: TYPES,
  schema: parse(SDL.join('\n')),
  documents: [],
  pluginMap: { typescript, resolvers },
  plugins: [{ typescript: {} }, { resolvers: {} }],
  config: {
    useTypeImports: true,
    enumsAsTypes: true,
    disableDescriptions: true,
    strictScalars: true,
    scalars: { JSON: 'unknown', DateTime: 'string' },
    contextType: './context.ts#Context',
    mappers: {
      Page: './resolvers/models.ts#Answers',
      Element: './resolvers/models.ts#Answers',
      Explorer: './workers/job.ts#PageInput',
      GameConnection: './resolvers/models.ts#Listing<Game>',
      Collection: '../store/index.ts#Collection as StoredCollection',
      RowConnection: './resolvers/models.ts#Listing<unknown>',
    },
  },
});
const types = await format(HEADER + generated, { ...(await resolveConfig(TYPES)), filepath: TYPES });

if (!process.argv.includes('--check')) {
  writeFileSync(TYPES, types);
} else if (readFileSync(TYPES, 'utf8') !== types) {
  console.error('The resolver types are older than the schema. Run: npm run schema');
  process.exitCode = 1;
}
