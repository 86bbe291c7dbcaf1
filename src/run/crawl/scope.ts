export const REACHES = ['folder', 'host', 'subdomains', 'any'] as const;

export interface ScopeOptions {
  /** How far from the seeds' addresses the crawl goes. */
  scope: (typeof REACHES)[number];
  /** Regular expressions. An address must match one of `include`, if there are any, and none of `exclude`. */
  include?: string[];
  exclude?: string[];
}

const siteOf = ({ host }: URL): string => host.replace(/^www\./, '');

/** Tells which addresses belong to a crawl. */
export class Scope {
  /** The folders of the seeds at each site. */
  private readonly sites = new Map<string, string[]>();
  private readonly include: RegExp[];
  private readonly exclude: RegExp[];

  constructor(
    seeds: URL[],
    private readonly options: ScopeOptions,
  ) {
    for (const seed of seeds) {
      this.sites.set(siteOf(seed), [...(this.sites.get(siteOf(seed)) ?? []), new URL('.', seed).pathname]);
    }
    this.include = options.include?.map((pattern) => new RegExp(pattern)) ?? [];
    this.exclude = options.exclude?.map((pattern) => new RegExp(pattern)) ?? [];
  }

  holds(url: URL): boolean {
    const matches = (pattern: RegExp): boolean => pattern.test(url.href);
    return (
      this.reaches(url) && (this.include.length === 0 || this.include.some(matches)) && !this.exclude.some(matches)
    );
  }

  private reaches(url: URL): boolean {
    const site = siteOf(url);
    switch (this.options.scope) {
      case 'folder':
        return this.sites.get(site)?.some((folder) => url.pathname.startsWith(folder)) ?? false;
      case 'host':
        return this.sites.has(site);
      case 'subdomains':
        return site.split('.').some((_label, at, labels) => this.sites.has(labels.slice(at).join('.')));
      case 'any':
        return true;
    }
  }
}
