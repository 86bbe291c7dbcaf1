import { unescape as percentDecode } from 'node:querystring';

export type Data = null | boolean | number | string | Data[] | DataRecord;
export type DataRecord = { [key: string]: Data };

export const isDataRecord = (data: Data | undefined): data is DataRecord =>
  typeof data === 'object' && data !== null && !Array.isArray(data);

/** Results are copied and printed by recursion, which deeper data would overflow. */
export const DEEPEST_DATA = 500;

export class TooDeep extends Error {
  override message = `The data is nested more than ${DEEPEST_DATA} levels deep, which is the limit.`;
}

/** Thrown without a stack, since failing is the common case when text is searched for data. */
const MALFORMED = Symbol('malformed');

const NUMBER = /[-+]?(?:0x[\da-f]+|0o[0-7]+|0b[01]+|(?:\d[\d_]*(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?)/iy;
const NAME = /[\p{L}\p{N}_$]+/uy;
const SPACE = /\s+/y;
const LINE_COMMENT = /(?:\/\/|<!--|-->).*/y;
const REGEX = /\/(?:[^/\\\n[]|\\.|\[(?:[^\]\\\n]|\\.){0,200}\]){1,500}\//y;
const CONSTANT = /(?:true|false|null|undefined|NaN|-?Infinity|void 0|![01])(?![\w$])/y;
const TRUTHS = new Map([
  ['true', true],
  ['!0', true],
  ['false', false],
  ['!1', false],
]);
const PARSE_CALL = /JSON\s*\.\s*parse\s*\(\s*(decodeURIComponent\s*\(\s*)?(?=["'`])/y;

const ESCAPE = /\\(?:u\{(10[\da-f]{4}|[\da-f]{1,5})\}|u([\da-f]{4})|x([\da-f]{2})|(\r\n|[^]))/gi;
const ESCAPED = new Map(
  Object.entries({ n: '\n', r: '\r', t: '\t', b: '\b', f: '\f', v: '\v', 0: '\0', '\n': '', '\r\n': '' }),
);

function unescape(written: string): string {
  return written.replace(ESCAPE, (_, point?: string, unit?: string, byte?: string, letter?: string) => {
    if (letter !== undefined) return ESCAPED.get(letter) ?? letter;
    return String.fromCodePoint(Number.parseInt((point ?? unit ?? byte)!, 16));
  });
}

function numberFrom(written: string): Data {
  const size = Number(written.replace(/^[-+]|_/g, ''));
  // A 64-bit id would lose its last digits as a number.
  if (size > Number.MAX_SAFE_INTEGER && /^-?\d+$/.test(written)) return written;
  if (!Number.isFinite(size)) return null;
  return written.startsWith('-') ? 0 - size : size;
}

/** Reads JSON and JavaScript literals. Inside a list or record, code that would have to be run reads as null. */
class LiteralReader {
  constructor(
    private readonly text: string,
    public at: number,
  ) {}

  /** Undefined where there is no literal. */
  literal(depth: number): Data | undefined {
    if (depth > DEEPEST_DATA) throw new TooDeep();
    const char = this.peek();
    if (char === '{') return this.record(depth);
    if (char === '[') return this.list(depth);
    if (isQuote(char)) return this.joinedString();
    const number = this.take(NUMBER);
    if (number !== null) return numberFrom(number);
    const constant = this.take(CONSTANT);
    if (constant !== null) return TRUTHS.get(constant) ?? null;
    return this.parseCall(depth);
  }

  /** The next character that is neither space nor comment, or "" at the end. */
  peek(): string {
    for (;;) {
      const char = this.text.charAt(this.at);
      if (char > ' ' && char <= '~' && char !== '/' && char !== '<' && char !== '-') return char;
      if (this.text.startsWith('/*', this.at)) {
        const end = this.text.indexOf('*/', this.at + 2);
        this.at = end < 0 ? this.text.length : end + 2;
      } else if (this.take(SPACE) === null && this.take(LINE_COMMENT) === null) {
        return char;
      }
    }
  }

  private take(pattern: RegExp): string | null {
    const start = (pattern.lastIndex = this.at);
    if (!pattern.test(this.text)) return null;
    this.at = pattern.lastIndex;
    return this.text.slice(start, this.at);
  }

  private accept(char: string): boolean {
    if (this.peek() !== char) return false;
    this.at++;
    return true;
  }

  private record(depth: number): DataRecord {
    const entries: [string, Data][] = [];
    this.at++;
    while (!this.accept('}')) {
      const key = isQuote(this.peek()) ? this.string() : this.take(NAME);
      if (key !== null && this.accept(':')) entries.push([key, this.member(depth)]);
      else if (this.isCodeMember(key)) this.skipCode();
      else this.fail();
      if (!this.accept(',') && this.peek() !== '}') this.fail();
    }
    return Object.fromEntries(entries);
  }

  /** A method, a shorthand field, a spread or a computed key. */
  private isCodeMember(key: string | null): boolean {
    const char = this.peek();
    return char !== '' && (key === null ? '.[' : '(,}').includes(char);
  }

  private list(depth: number): Data[] {
    const items: Data[] = [];
    this.at++;
    while (!this.accept(']')) {
      items.push(this.peek() === ',' ? null : this.member(depth));
      if (!this.accept(',') && this.peek() !== ']') this.fail();
    }
    return items;
  }

  private member(depth: number): Data {
    const value = this.literal(depth + 1);
    const next = this.peek();
    if (value !== undefined && endsMember(next)) return value;
    // Only an operator can follow a literal; anything else means a missing comma or a stray quote.
    if (value === undefined ? !/[\p{L}_$(!/~+.-]/u.test(next) : !/[-+*/%.?|&=<>!]/.test(next)) this.fail();
    this.skipCode();
    return null;
  }

  private skipCode(): void {
    let open = 0;
    let previous = '(';
    for (let char = this.peek(); open > 0 || !endsMember(char); char = this.peek()) {
      if (char === '') this.fail();
      if (isQuote(char)) this.string();
      else if (char !== '/' || !'(,=:[!&|?'.includes(previous) || this.take(REGEX) === null) this.at++;
      if ('([{'.includes(char)) open++;
      else if (')]}'.includes(char) && --open < 0) this.fail();
      previous = char;
    }
  }

  private string(): string {
    const { text } = this;
    const quote = text[this.at];
    let end = this.at;
    let slashes: number;
    do {
      end = text.indexOf(quote, end + 1);
      if (end < 0) this.fail();
      for (slashes = 0; text[end - slashes - 1] === '\\';) slashes++;
    } while (slashes % 2 === 1);
    const written = text.slice(this.at + 1, end);
    this.at = end + 1;
    return written.includes('\\') ? unescape(written) : written;
  }

  /** One string, or several joined by `+`. */
  private joinedString(): string {
    let joined = this.string();
    for (let end = this.at; ; end = this.at) {
      if (!this.accept('+') || !isQuote(this.peek())) {
        this.at = end;
        return joined;
      }
      joined += this.string();
    }
  }

  /** Pages wrap large data in `JSON.parse("…")`, which browsers read faster than a literal. */
  private parseCall(depth: number): Data | undefined {
    const call = this.take(PARSE_CALL);
    if (call === null) return undefined;
    const isEncoded = call.includes('decode');
    const written = this.joinedString();
    if (!this.accept(')') || (isEncoded && !this.accept(')'))) this.fail();
    return new LiteralReader(isEncoded ? percentDecode(written) : written, 0).literal(depth + 1);
  }

  private fail(): never {
    throw MALFORMED;
  }
}

const isQuote = (char: string): boolean => char === '"' || char === "'" || char === '`';
const endsMember = (char: string): boolean => char === ',' || char === '}' || char === ']';

export interface Reading {
  /** Undefined when no whole literal stands there. */
  value: Data | undefined;
  /** Where reading stopped: after the literal and any space or comment, or at the fault. */
  end: number;
}

/** The literal that starts at `start`. Throws `TooDeep`. */
export function readLiteral(text: string, start = 0): Reading {
  const reader = new LiteralReader(text, start);
  try {
    const value = reader.literal(0);
    reader.peek();
    return { value, end: reader.at };
  } catch (error) {
    if (error === MALFORMED) return { value: undefined, end: reader.at };
    throw error;
  }
}
