import { findNumber } from '../extract/typed/number.ts';
import { defineBuiltin, expectText, finite, toText } from '../language/index.ts';
import { NUMBER } from './params.ts';

/** Moves the decimal point in the written number, where multiplying would turn 1.005 into 100.49999. */
function shift(number: number, places: number): number {
  const [digits, exponent] = number.toExponential().split('e');
  return Number(`${digits}e${Number(exponent) + places}`);
}

function round(number: number, places: number): number | null {
  const scaled = shift(Math.abs(number), Math.trunc(places));
  return Number.isFinite(scaled) ? finite(Math.sign(number) * shift(Math.round(scaled), -Math.trunc(places))) : number;
}

export const typed = [
  defineBuiltin({
    name: 'number',
    summary: 'The first number in text, or null. Reads group marks, decimal commas, full-width digits, 万, 亿 and k.',
    params: [
      { name: 'text', type: 'value' },
      {
        name: 'options',
        type: 'options',
        optional: true,
        options: {
          decimal: {
            type: 'text',
            oneOf: ['.', ','],
            summary: 'The decimal mark. Without it, `1,234` is a thousand and more, and `1.234` is one and a bit.',
          },
        },
      },
    ],
    returns: 'number',
    examples: [
      { query: '["¥1,299", "1.234,56 €", "3.5万次", "free"].number()', result: [1299, 1234.56, 35000, null] },
      { query: '"1.299 €".number({ decimal: "," })', result: 1299 },
    ],
    run: (value, options) =>
      typeof value === 'number' ? value : (findNumber(expectText('number()', value), options?.decimal)?.value ?? null),
  }),
  defineBuiltin({
    name: 'abs',
    summary: 'A number without its sign.',
    params: [NUMBER],
    returns: 'number',
    examples: [{ query: 'abs(-3)', result: 3 }],
    run: Math.abs,
  }),
  defineBuiltin({
    name: 'floor',
    summary: 'The greatest whole number that is not above a number.',
    params: [NUMBER],
    returns: 'number',
    examples: [{ query: 'floor(19.99)', result: 19 }],
    run: Math.floor,
  }),
  defineBuiltin({
    name: 'round',
    summary: 'A number rounded to some decimal places (none by default). Halves go away from zero.',
    params: [NUMBER, { name: 'places', type: 'number', optional: true }],
    returns: 'number',
    examples: [{ query: '[round(2.5), round(1.005, 2)]', result: [3, 1.01] }],
    run: (number, places = 0) => round(number, places),
  }),
  defineBuiltin({
    name: 'string',
    summary: 'A value as text. A record is written as JSON.',
    params: [{ name: 'value', type: 'value' }],
    returns: 'text',
    examples: [{ query: '"page-" + string(2)', result: 'page-2' }],
    run: toText,
  }),
];
