import type { Node } from '../../tree/index.ts';

export const isHeading = ({ tag }: Node): boolean => /^h[1-6]$/.test(tag);
