/** The parameters that many functions share. */
export const NODE = { name: 'node', type: 'node' } as const;
export const PAGE = { name: 'page', type: 'node' } as const;
export const CSS = { name: 'css', type: 'selector' } as const;
export const TEXT = { name: 'text', type: 'text' } as const;
export const PATTERN = { name: 'pattern', type: 'pattern' } as const;
export const LIST = { name: 'list', type: 'list' } as const;
export const NUMBER = { name: 'number', type: 'number' } as const;
