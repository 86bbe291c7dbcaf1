import assert from 'node:assert/strict';
import { test } from 'node:test';
import { builtins } from '../src/builtins/index.ts';
import { run } from './support/run.ts';

for (const { name, examples } of builtins.values()) {
  test(`the examples of ${name}() hold`, () => {
    assert.ok(examples.length > 0);
    for (const { query, html, url, result } of examples) {
      assert.ok(query.includes(`${name}(`), `${query} does not call it`);
      assert.deepEqual(run(query, html, { url }), result);
    }
  });
}
