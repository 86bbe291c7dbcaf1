import { readFileSync } from 'node:fs';
import { compile } from '../../src/index.ts';

const stored = (name) => compile(readFileSync(new URL(`../../queries/trips/${name}.oql`, import.meta.url), 'utf8'));

export const legsOf = (page, params = {}) => stored('legs').run(page, { params });

export const plan = (params) => stored('plan').run(undefined, { params });
