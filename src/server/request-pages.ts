import { decodePage, PageError } from '../tree/index.ts';
import { FetchError, type Fetcher, withDeadline } from '../web/index.ts';
import { Refusal } from './errors.ts';
import type { ServerWeb } from './server-web.ts';
import type { PageInput } from './workers/job.ts';

/** The pages of one request may come to this many times the size of the largest. */
const LARGEST_PAGES_HELD = 2;

/** The pages that one request fetches, each once. */
export class RequestPages {
  /** Pages that a query browsed to and could not have. */
  readonly warnings: { url: string; code: string; message: string }[] = [];
  private readonly pages = new Map<string, Promise<PageInput>>();
  private fetcher: Promise<Fetcher> | undefined;
  private bytes = 0;

  constructor(
    private readonly web: ServerWeb,
    /** Settles when the request has been answered, or its caller has gone. */
    private readonly ended: () => Promise<unknown>,
  ) {}

  get(address: string): Promise<PageInput> {
    const { maxPages } = this.web.settings;
    if (!this.pages.has(address)) {
      if (this.pages.size >= maxPages) {
        throw new Refusal('limit', `The request fetches more than the limit of ${maxPages} pages (--max-pages).`);
      }
      this.pages.set(address, this.fetchInTime(address));
    }
    return this.pages.get(address)!;
  }

  /** As `get`, but a page that cannot be had is null and a warning. */
  async browse(url: string): Promise<PageInput | null> {
    try {
      return await this.get(url);
    } catch (error) {
      if (!(error instanceof Refusal) || error.code === 'limit' || error.code === 'busy') throw error;
      if (!this.warnings.some((each) => each.url === url))
        this.warnings.push({ url, code: error.code, message: error.message });
      return null;
    }
  }

  /** Waiting for the host's turn and trying again count too, since a caller is waiting. */
  private async fetchInTime(address: string): Promise<PageInput> {
    try {
      return await withDeadline(this.fetch(address), this.web.settings.fetchTimeout * 1000, () => this.tooSlow());
    } catch (error) {
      throw this.refusalOf(error);
    }
  }

  private async fetch(address: string): Promise<PageInput> {
    this.fetcher ??= this.web.lend(this.ended());
    const { url, contentType, body } = await (await this.fetcher).get(address);
    const most = this.web.settings.maxBytes * LARGEST_PAGES_HELD;
    if ((this.bytes += body.length) > most) {
      throw new Refusal('limit', `The request's pages come to over ${most.toLocaleString('en')} bytes (--max-bytes).`);
    }
    return { url, ...decodePage(body, { contentType }) };
  }

  private tooSlow(): Refusal {
    return new Refusal('fetch-failed', `The page took over ${this.web.settings.fetchTimeout} s (--fetch-timeout).`);
  }

  /** The fetcher's advice names the options of the command, which are not those of the server. */
  private refusalOf(error: unknown): unknown {
    if (error instanceof PageError) return new Refusal(error.code, error.message);
    if ((error as Error).name === 'AbortError') return new Refusal('fetch-failed', 'The request has ended.');
    if (!(error instanceof FetchError)) return error;
    const { code, message, status } = error;
    if (code === 'timeout') return this.tooSlow();
    if (code === 'refused-address') {
      return new Refusal(code, 'This leads to a private address. The operator can allow its host with --allow-fetch.');
    }
    return new Refusal(code === 'bad-address' || code === 'too-large' ? code : 'fetch-failed', message, {
      httpStatus: status,
    });
  }
}
