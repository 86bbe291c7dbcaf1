import assert from 'node:assert/strict';
import { test } from 'node:test';
import fc from 'fast-check';
import { tagSoup } from './support/soup.ts';
import { fastOutline, stockOutline } from './support/trees.ts';

const sameTree = (html) => assert.deepEqual(fastOutline(html), stockOutline(html));

test("the fast path builds parse5's tree from tag soup", () => {
  fc.assert(fc.property(tagSoup, sameTree), { seed: 2004, numRuns: Number(process.env.SOUP_RUNS ?? 5000) });
});

test("the fast path builds parse5's tree wherever a page is cut off", () => {
  const page = `<!doctype html><title>a&amp;b</title><script><!--<script></script>--></script><body class="a b" x='1' y=2>
    <!-- c --><pre>\r\nx</pre><textarea>\n&lt;</textarea ><svg viewbox=1><![CDATA[x]]><a xlink:href="#"/></svg></body>`;
  for (let length = 0; length <= page.length; length++) sameTree(page.slice(0, length));
});

test('a page with more attributes than the shared buffer holds keeps them all', () => {
  sameTree('<i a=1 b=2 c=3></i>'.repeat(8000));
});
