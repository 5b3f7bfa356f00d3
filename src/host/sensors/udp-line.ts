import { createSocket, type Socket } from 'node:dgram';
import { Tally } from './tally.ts';

const RETRY_MS = 2000;
/** UDP has no answer but a refusal, so a desk counts as there once none has come for this long. */
const REFUSED_FOR_MS = 3000;

/** Sends datagrams to one address. Its name is looked up once, and again only after a failure. */
export class UdpLine {
  readonly tally = new Tally();
  isOpen = false;
  readonly #to: { host: string; port: number };
  readonly #now: () => number;
  #socket: Socket | null = null;

  constructor(to: { host: string; port: number }, now: () => number) {
    this.#to = to;
    this.#now = now;
  }

  tick(nowMs: number): void {
    if (this.#socket || nowMs - (this.tally.error?.ms ?? -Infinity) < RETRY_MS) return;
    const socket = (this.#socket = createSocket('udp4'));
    socket.on('error', (error) => this.#fail(error));
    // Lighting networks often send to every desk at once.
    socket.on('listening', () => socket.setBroadcast(true));
    socket.on('connect', () => (this.isOpen = true));
    socket.connect(this.#to.port, this.#to.host);
  }

  send(datagram: DataView): void {
    if (!this.isOpen) return;
    this.#socket?.send(datagram, (error) => (error ? this.#fail(error) : this.tally.good(this.#now())));
  }

  /** Why the desk seems not to be there, or null. */
  absence(nowMs: number): string | null {
    const { error } = this.tally;
    return error && (!this.isOpen || nowMs - error.ms < REFUSED_FOR_MS) ? error.text : null;
  }

  async close(): Promise<void> {
    const socket = this.#socket;
    [this.#socket, this.isOpen] = [null, false];
    if (socket) await new Promise<void>((resolve) => socket.close(resolve));
  }

  #fail({ code = 'unknown' }: NodeJS.ErrnoException): void {
    const isRefusal = code === 'ECONNREFUSED' || code === 'ECONNRESET';
    this.tally.drop(isRefusal ? 'Nothing listens on that port.' : `It cannot be reached (${code}).`, this.#now());
    // A desk that starts late must not miss the next cue.
    if (!isRefusal) void this.close();
  }
}
