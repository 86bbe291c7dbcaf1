// Rows that a store or a format must survive.
import fc from 'fast-check';

const nested = (depth) => (depth === 0 ? 'core' : depth % 2 ? [nested(depth - 1)] : { down: nested(depth - 1) });

export const AWKWARD_ROWS = [
  { '"); drop table games; --': 1, '<script>&': '</row>]]>&amp;', '': 'empty', 'a b\t\n': 2, 'x:y': 3, xmlns: 4 },
  { id: 1, ID: 2, extra: 3, parent_id: 4, row: 5, item: 6, field: 7, '2024': 8, ['长'.repeat(3000)]: 9 },
  JSON.parse('{"__proto__": {"polluted": true}, "constructor": [null]}'),
  { 'a.b': 1, a: { b: 2 }, 'nul\0': 'nul\0', half: '\ud800', escape: '\u001b[2J\uffff', lines: ' a\r\nb ' },
  { big: 1.7976931348623157e308, small: 5e-324, exact: 9_007_199_254_740_991, third: 1 / 3, digits: '007' },
  nested(300),
  'text',
  null,
  [[], [null], [1, 'a', { a: [] }]],
  {},
];

// Few names, so that one name meets many types.
const name = fc.oneof(fc.constantFrom('a', 'b', '名', 'item'), fc.string({ unit: 'binary', maxLength: 3 }));
const number = fc.double({ noNaN: true, noDefaultInfinity: true });
const { value } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(fc.constant(null), fc.boolean(), number, fc.string({ unit: 'binary' })),
    fc.array(tie('value'), { maxLength: 3 }),
    fc.dictionary(name, tie('value'), { maxKeys: 4 }),
  ),
}));

export const anyRows = fc.array(value, { maxLength: 6 });
