/** A quote or a list item, which puts a prefix on each line inside it. */
interface Frame {
  firstPrefix: string;
  prefix: string;
  /** Whether it follows the block before it without an empty line. */
  isTight: boolean;
  isStarted: boolean;
}

/** Sets blocks one below another, inside their quotes and list items. */
export class Layout {
  private text = '';
  private readonly frames: Frame[] = [];
  private lastClosed: Frame | undefined;
  /** How many blocks have been written. */
  count = 0;
  /** The depth of the last one. */
  lastDepth = 0;

  get depth(): number {
    return this.frames.length;
  }

  openQuote(): void {
    this.frames.push({ firstPrefix: '> ', prefix: '> ', isTight: false, isStarted: false });
  }

  openItem(marker: string, isTight: boolean): void {
    this.frames.push({ firstPrefix: `${marker} `, prefix: ' '.repeat(marker.length + 1), isTight, isStarted: false });
  }

  close(): void {
    this.lastClosed = this.frames.pop();
  }

  /** Goes back into the item that has just ended. */
  reopen(): void {
    this.frames.push(this.lastClosed!);
  }

  add(lines: string[]): void {
    const { frames } = this;
    const started = frames.filter(({ isStarted }) => isStarted);
    if (this.count++ > 0) {
      const gap = started
        .map(({ prefix }) => prefix)
        .join('')
        .trimEnd();
      this.text += frames[started.length]?.isTight ? '\n' : `\n${gap}\n`;
    }
    const first = frames.map((frame) => (frame.isStarted ? frame.prefix : frame.firstPrefix)).join('');
    const rest = frames.map(({ prefix }) => prefix).join('');
    this.text += lines.map((line, at) => (line === '' ? rest.trimEnd() : (at === 0 ? first : rest) + line)).join('\n');
    for (const frame of frames) frame.isStarted = true;
    this.lastDepth = frames.length;
  }

  toString(): string {
    return this.text;
  }
}
