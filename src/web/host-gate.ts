import { setTimeout as sleep } from 'node:timers/promises';

export interface Pace {
  /** The most requests at once. */
  perHost: number;
  /** The least milliseconds from the start of one request to the start of the next. */
  gap: number;
}

/** Keeps requests to each host within its pace. Workers on several machines share one through their database. */
export interface HostGate {
  /** Runs `request` when the host's turn comes. */
  pass<T>(host: string, pace: Pace, signal: AbortSignal, request: () => Promise<T>): Promise<T>;
  /** Lets nothing start for this long, as the host asked. */
  pause(host: string, milliseconds: number): Promise<void> | void;
}

interface Host {
  active: number;
  /** Each wakes a request that waits for a free place. */
  waiting: (() => void)[];
  notBefore: number;
}

/** The gate of a single process. */
export class LocalHostGate implements HostGate {
  private readonly hosts = new Map<string, Host>();

  async pass<T>(name: string, { perHost, gap }: Pace, signal: AbortSignal, request: () => Promise<T>): Promise<T> {
    const host = this.hostNamed(name);
    if (host.active < perHost) host.active++;
    else await new Promise<void>((wake) => host.waiting.push(wake));
    try {
      while (host.notBefore > performance.now()) await sleep(host.notBefore - performance.now(), null, { signal });
      signal.throwIfAborted();
      host.notBefore = performance.now() + gap;
      return await request();
    } finally {
      // The place passes straight to the next in line.
      const wake = host.waiting.shift();
      if (wake !== undefined) wake();
      else if (--host.active === 0 && host.notBefore <= performance.now()) this.hosts.delete(name);
    }
  }

  pause(name: string, milliseconds: number): void {
    const host = this.hostNamed(name);
    host.notBefore = Math.max(host.notBefore, performance.now() + milliseconds);
  }

  private hostNamed(name: string): Host {
    const host = this.hosts.get(name) ?? { active: 0, waiting: [], notBefore: 0 };
    this.hosts.set(name, host);
    return host;
  }
}
