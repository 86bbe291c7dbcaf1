import { blocks, content as contentOf, denoise, METHODS, noise } from '../extract/content/index.ts';
import { defineBuiltin } from '../language/index.ts';
import { NODE } from './params.ts';

const STORY =
  '<nav><a href="/">Home</a> <a href="/games">Games</a></nav>' +
  '<article><p>Tetris turns forty this year.</p><p>Its pieces still fall, and we still stack them.</p></article>' +
  '<footer>Copyright 2024 Puzzle Weekly</footer>';

const OPTIONS = {
  name: 'options',
  type: 'options',
  optional: true,
  options: {
    method: { type: 'text', oneOf: METHODS, summary: 'How noise is told from content; `auto` by default.' },
    threshold: {
      type: 'number',
      summary:
        'Drops blocks with more links than this for each character of other text (0.32 for `rules`), ' +
        'or for each word (0.35 for `gupta`).',
    },
    phrases: {
      type: 'texts',
      summary: 'Drops short blocks that hold one of these, in any case. For `rules` they replace its own five.',
    },
  },
} as const;

export const content = [
  defineBuiltin({
    name: 'blocks',
    summary: 'The smallest blocks of text: paragraphs, headings, items, cells, and loose text between them.',
    params: [NODE],
    returns: 'nodes',
    examples: [
      {
        html: '<div>Rules<p>Stack <b>four</b> rows.</p><ul><li>Left</li><li>Right</li></ul></div>',
        query: 'page.blocks()',
        result: ['Rules', 'Stack four rows.', 'Left', 'Right'],
      },
    ],
    run: blocks,
  }),
  defineBuiltin({
    name: 'denoise',
    summary: 'A copy of a node, less its navigation, advertising, forms, notices and scripts.',
    params: [NODE, OPTIONS],
    returns: 'node',
    examples: [
      {
        html: STORY,
        query: 'page.denoise({ method: "rules", phrases: ["forty", "weekly"] })',
        result: 'Its pieces still fall, and we still stack them.',
      },
    ],
    run: denoise,
  }),
  defineBuiltin({
    name: 'noise',
    summary: 'What `denoise` drops, as records of `node`, `rule` and `evidence`.',
    params: [NODE, OPTIONS],
    returns: 'list',
    examples: [
      {
        html: STORY,
        query: 'page.noise({ method: "rules" })',
        result: [
          { node: 'Home Games', rule: 'links', evidence: '2 links, no other text, over 0.32' },
          { node: 'Copyright 2024 Puzzle Weekly', rule: 'phrase', evidence: 'holds "copyright"' },
        ],
      },
    ],
    run: (node, options) => noise(node, options).map((dropped) => ({ ...dropped })),
  }),
  defineBuiltin({
    name: 'content',
    summary: 'A copy of the main content, with its headings, lists, tables, code, images and video.',
    params: [NODE, OPTIONS],
    returns: 'node',
    examples: [
      {
        html: STORY,
        query: 'page.content().all("p")',
        result: ['Tetris turns forty this year.', 'Its pieces still fall, and we still stack them.'],
      },
    ],
    run: contentOf,
  }),
];
