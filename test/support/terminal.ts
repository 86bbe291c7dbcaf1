// Drives the built command through a real pseudo-terminal, made by script(1), and reads the screen as a person would.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import xterm from '@xterm/headless';
import { COMMAND } from './command.ts';

export const HAS_TERMINAL = /util-linux/.test(spawnSync('script', ['--version'], { encoding: 'utf8' }).stdout ?? '');

export function openTerminal(t, args, { cwd, env = {}, cols = 60, rows = 40 }) {
  const command = [process.execPath, COMMAND, ...args].map((word) => `'${word}'`).join(' ');
  const child = spawn('script', ['-qfec', `stty cols ${cols} rows ${rows}; exec ${command}`, '/dev/null'], {
    cwd,
    env: { ...process.env, NO_COLOR: '', SHELL: '/bin/sh', TERM: 'xterm', WEBOQL_HISTORY: `${cwd}/history`, ...env },
  });
  t.after(() => child.kill('SIGKILL'));
  const screen = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const closed = once(child, 'close');
  let raw = '';
  child.stdout.setEncoding('utf8').on('data', (text) => {
    raw += text;
    screen.write(text);
  });

  const { active } = screen.buffer;
  const lines = () => Array.from({ length: active.length }, (_, at) => active.getLine(at));
  const terminal = {
    raw: () => raw,
    text: () =>
      lines()
        .map((line) => line.translateToString(true).trimEnd())
        .join('\n')
        .trimEnd(),
    type: (keys) => child.stdin.write(keys),
    status: async () => (await closed)[0],
    /** The cell where `text` last starts, on a line of narrow characters. */
    cellAt(text) {
      const line = lines().findLast((each) => each.translateToString().includes(text));
      return line.getCell(line.translateToString().indexOf(text));
    },
    async shows(pattern) {
      for (let tries = 0; tries < 1500 && !pattern.test(terminal.text()); tries++) await sleep(20);
      assert.match(terminal.text(), pattern);
    },
    /** Types an entry and gives what it printed before the next prompt. */
    async enter(line) {
      const { length } = terminal.text();
      terminal.type(`${line}\r`);
      await terminal.shows(new RegExp(`^[^]{${length}}[^]*\\n(?:\\S*>| *\\.\\.\\.)$`));
      return terminal.text().slice(length).split('\n').slice(1, -1).join('\n');
    },
  };
  return terminal;
}
