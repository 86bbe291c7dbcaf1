// A step of the build. Users get these few files, and not the many packages that GraphiQL is made from.
import { cpSync } from 'node:fs';
import { GRAPHIQL_FILES, GRAPHIQL_FOLDER } from './graphiql.ts';

const PACKAGES = new URL('../../node_modules/', import.meta.url);

for (const [name, path] of Object.entries(GRAPHIQL_FILES)) {
  const [packageName] = path.split('/');
  cpSync(new URL(path, PACKAGES), new URL(name, GRAPHIQL_FOLDER));
  cpSync(new URL(`${packageName}/LICENSE`, PACKAGES), new URL(`${packageName}.LICENSE`, GRAPHIQL_FOLDER));
}
