import { Node } from '../tree/index.ts';
import type { Builtins } from './builtin.ts';
import { checkProgram } from './check.ts';
import { createCompiler } from './compile/expression.ts';
import { at, type Evaluate, type Frame } from './compile/frame.ts';
import { addToWeb, compileSelect, type FinishRow, type SelectPlan, type SelectRun } from './compile/select.ts';
import { Fault, reportingIn, type Span } from './query-error.ts';
import type { Meaning } from './scope.ts';
import { didYouMean } from './suggest.ts';
import type { Program } from './syntax/ast.ts';
import { parseQuery, type QueryLimits } from './syntax/parse.ts';
import { fromCaller, type Json, toJson } from './values/json.ts';
import { asList, type Fields, type Value } from './values/value.ts';

export interface RunOptions {
  /** Values for the query's `$parameters`. They are data, and are never read as query text. */
  params?: Readonly<Record<string, unknown>>;
}

export interface StreamOptions extends RunOptions {
  /** Turns each row into JSON, in place of the usual conversion. */
  finishRow?: (value: Value, webName: string | null) => Json;
}

export interface QueryParameter {
  name: string;
  required: boolean;
  /** The default, when it is written as a single value. */
  default?: Json;
}

/** A run that is handed its pages one at a time, and holds on to none of them. */
export interface QueryStream {
  /** The rows that are ready once this page has been read. */
  push(page: Node): Json[];
  /** Whether `limit` has been reached, so that more pages would change nothing. */
  readonly isFull: boolean;
  /** The rows that had to wait for the end: sorted and grouped ones, a web, or a result that needs no page. */
  end(): Json[];
}

const START: Span = { start: 0, end: 0 };

/** A parsed, checked and compiled query. It keeps no state, so it can be shared. */
export class Query {
  /** `page` runs once for each input, `pages` once over all of them, and null once without any. */
  readonly input: 'page' | 'pages' | null;
  readonly parameters: readonly QueryParameter[];
  /** The fields of every row, when the query spells them out. */
  readonly columns: readonly string[] | null;
  /** Whether the result is a web (`select … as …`). */
  readonly isWeb: boolean;
  private readonly meaning: Meaning;
  private readonly resultSpan: Span;
  private readonly assignments: { slot: number; parameter: string | null; evaluate: Evaluate }[];
  private readonly result: SelectPlan | Evaluate;

  static compile(text: string, builtins: Builtins, limits: QueryLimits): Query {
    if (typeof text !== 'string') throw new TypeError('A query must be a string.');
    return reportingIn(text, START, () => {
      try {
        return new Query(text, parseQuery(text, limits), builtins);
      } catch (error) {
        if (!(error instanceof RangeError)) throw error;
        throw new Fault('limit', 'The query chains or nests too much to read. Name its parts with let.');
      }
    });
  }

  private constructor(
    readonly text: string,
    { declarations, result }: Program,
    builtins: Builtins,
  ) {
    const meaning = (this.meaning = checkProgram({ declarations, result }, builtins));
    const compiler = createCompiler(meaning);
    this.assignments = declarations.flatMap(({ kind, word, value }) => {
      const evaluate = compiler.compile(value);
      return kind === 'def'
        ? []
        : { slot: meaning.slotOf(word), parameter: kind === 'param' ? word.name : null, evaluate };
    });
    this.result = result.kind === 'select' ? compileSelect(compiler, result) : compiler.compile(result);
    this.resultSpan = result.span;

    this.input = meaning.input?.name ?? null;
    this.isWeb = result.kind === 'select' && result.webName !== null;
    const row = result.kind === 'select' && !this.isWeb ? result.value : result;
    const keys = row.kind === 'record' ? row.members.map(({ key }) => key?.name) : [undefined];
    this.columns = keys.every((key) => key !== undefined) ? keys : null;
    this.parameters = [
      ...[...meaning.required.keys()].map((name) => ({ name, required: true })),
      ...declarations
        .filter(({ kind }) => kind === 'param')
        .map(({ word, value }) => ({
          name: word.name,
          required: false,
          ...(value.kind === 'literal' && { default: toJson(value.value) }),
        })),
    ];
  }

  /** The result for one page, as plain JSON. For several pages, the list of their rows, or their merged web. */
  run(input?: Node | Iterable<Node> | null, options: RunOptions = {}): Json {
    if (this.input === null || (this.input === 'page' && input instanceof Node)) {
      return this.reporting(() => this.evaluate(this.frameFor(input as Node, this.bind(options)), toJson) as Json);
    }
    const stream = this.stream(options);
    const rows: Json[][] = [];
    for (const page of input instanceof Node ? [input] : this.checkPages(input)) {
      rows.push(stream.push(page));
      if (stream.isFull) break;
    }
    return this.gather(rows, stream);
  }

  /** As `run`, and the pages may come from an async iterable. */
  async runAsync(input?: Node | Iterable<Node> | AsyncIterable<Node> | null, options: RunOptions = {}): Promise<Json> {
    if (this.input === null || !(Symbol.asyncIterator in Object(input))) return this.run(input as Node, options);
    const stream = this.stream(options);
    const rows: Json[][] = [];
    for await (const page of input as AsyncIterable<Node>) {
      rows.push(stream.push(page));
      if (stream.isFull) break;
    }
    return this.gather(rows, stream);
  }

  /** Starts a run over any number of pages. Missing parameters are reported here, before any page is read. */
  stream({ finishRow = toJson, ...options }: StreamOptions = {}): QueryStream {
    const params = this.reporting(() => this.bind(options));
    const web: Fields = {};
    const drain = (run: SelectRun): Json[] => {
      const rows = run.rows.splice(0);
      if (this.isWeb) addToWeb(web, rows);
      return this.isWeb ? [] : rows.map(({ value }) => value as Json);
    };
    const rowsFor = (page: Node | null): Json[] => {
      const frame = this.frameFor(page, params);
      if (typeof this.result === 'function') return asList(this.evaluate(frame, finishRow)) as Json[];
      const run = this.result.start(frame, finishRow);
      run.feed();
      run.finish();
      return drain(run);
    };

    const frame = this.input === 'pages' ? this.reporting(() => this.frameFor(null, params)) : null;
    const shared = frame && this.reporting(() => (this.result as SelectPlan).start(frame, finishRow));
    return {
      get isFull() {
        return shared?.isFull ?? false;
      },
      push: (page) =>
        this.reporting(() => {
          if (!(page instanceof Node)) throw new TypeError('A query runs on pages. Make one with parsePage().');
          if (shared === null) return rowsFor(page);
          frame![this.meaning.page.slot] = page;
          shared.feed();
          return drain(shared);
        }),
      end: () =>
        this.reporting(() => {
          shared?.finish();
          const rows = shared ? drain(shared) : this.input === null ? rowsFor(null) : [];
          return this.isWeb ? [web as Json] : rows;
        }),
    };
  }

  private reporting<T>(work: () => T): T {
    return reportingIn(this.text, this.resultSpan, work);
  }

  private checkPages(input: Iterable<Node> | null | undefined): Iterable<Node> {
    if (input !== null && input !== undefined) return input;
    return this.reporting(() => {
      throw new Fault('no-input', `The query reads "${this.input}", but was given no page.`, this.meaning.input!.span);
    });
  }

  private gather(rows: Json[][], stream: QueryStream): Json {
    const all = rows.concat([stream.end()]).flat();
    return this.isWeb ? all[0] : all;
  }

  private bind({ params = {} }: RunOptions): Map<string, Value> {
    const bound = new Map<string, Value>();
    for (const { name } of this.parameters) {
      const span = this.meaning.required.get(name)?.span;
      if (Object.hasOwn(params, name) && params[name] !== undefined) {
        bound.set(
          name,
          at(span ?? START, () => fromCaller(name, params[name])),
        );
      } else if (span !== undefined) {
        const near = didYouMean(
          name,
          [...this.parameters.map((known) => known.name), ...Object.keys(params)].filter((other) => other !== name),
        );
        const advice = near || ` Pass one (--param ${name}=…), or give it a default: param $${name} = …;`;
        throw new Fault('unbound-parameter', `$${name} has no value.${advice}`, span);
      }
    }
    return bound;
  }

  private frameFor(page: Node | null, params: Map<string, Value>): Frame {
    const { meaning } = this;
    const frame: Frame = [];
    while (frame.length < meaning.slotCount) frame.push(null);
    frame[meaning.page.slot] = page;
    for (const [name, { variable }] of meaning.required) frame[variable.slot] = params.get(name)!;
    for (const { slot, parameter, evaluate } of this.assignments) {
      frame[slot] = parameter !== null && params.has(parameter) ? params.get(parameter)! : evaluate(frame);
    }
    return frame;
  }

  private evaluate(frame: Frame, finishRow: FinishRow): Value {
    const { result } = this;
    return typeof result === 'function' ? finishRow(result(frame), null) : result.evaluate(frame, finishRow);
  }
}
