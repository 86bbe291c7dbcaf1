import { randomUUID } from 'node:crypto';

const PLACEHOLDER = /"verbatim:[\da-f-]{36}"/g;

/**
 * Takes JSON text into a response as it is. Parsed, a result within the size limit could take twenty times its size,
 * and hold up every other request meanwhile.
 */
export class Verbatim {
  private readonly held = new Map<string, string>();

  /** Gives the value that stands for the text until the response is written. */
  hold(json: string): string {
    const placeholder = `verbatim:${randomUUID()}`;
    this.held.set(`"${placeholder}"`, json);
    return placeholder;
  }

  fillIn(response: string): string {
    return this.held.size === 0 ? response : response.replace(PLACEHOLDER, (found) => this.held.get(found) ?? found);
  }
}
