import { decode } from '@msgpack/msgpack';
import { errorIn } from './faults.ts';
import { HostClock } from './host-clock.ts';
import { Lifeline } from './lifeline.ts';
import { randomToken } from './random-token.ts';
import { WrongKeyError, type Joining } from './room-link.ts';
import { JOIN_PATH, ROOMS_PATH, SHOWN_OUT, type FromRoom, type ToRoom } from './room-wire.ts';

/** The host speaks four times a second. With Redis, it takes a few seconds to find out that a room's process has died. */
const PATIENCE = { tickMs: 250, joining: 20, silent: 12 };
const REFUSED_MS = 3000;
/** Round trips before the clock is first trusted. */
const FIRST_TRIPS = 8;
/** A wall that is less sure of the time than this follows each beat with further trips, while both ends are awake. */
const UNSURE = { ms: 1, trips: 4 };

export type RoomMessage = Exclude<FromRoom, { type: 'beat' | 'pong' | 'turnedAway' }>;

export interface ConnectionListener {
  /** The clock is set, and the room will now say how it stands. */
  greeted(): void;
  receive(message: RoomMessage): void;
  lost(): void;
  /** Unless it is closed, the connection tries again all the same. */
  refused(error: Error): void;
}

/** Keeps a page connected to its room, and its clock set by the host's, until it is closed. */
export class RoomConnection {
  /** The address under which the room gives the parts of its bodies. */
  partsAt = '';

  /** `tab` tells this page, coming back, from another of the same browser. `was` is the id that it had. */
  readonly #asking: Omit<Joining, 'folder'> & { tab: string; was?: string };
  readonly #listener: ConnectionListener;
  readonly #clock = new HostClock();
  readonly #line: Lifeline;
  #tripsLeft = 0;
  #isGreeted = false;

  constructor({ folder, secret = randomToken(), ...asking }: Joining, listener: ConnectionListener) {
    this.#asking = { ...asking, secret, tab: randomToken() };
    this.#listener = listener;
    this.#line = new Lifeline({
      folder,
      path: JOIN_PATH,
      asking: () => this.#asking,
      patience: PATIENCE,
      seated: ({ room }) => {
        this.partsAt = `${folder}${ROOMS_PATH}/${room.processId}/${room.roomId}/`;
        this.#clock.forget();
        this.#tripsLeft = FIRST_TRIPS;
      },
      open: () => this.#ping(),
      receive: (bytes) => this.#receive(bytes),
      refused: (fault, status) => this.#refuse(status === 403 ? new WrongKeyError() : errorIn(fault)),
      broken: (code) => this.#lose(code === SHOWN_OUT ? REFUSED_MS : undefined),
    });
  }

  hostMs(): number {
    return this.#clock.read(performance.now());
  }

  /** Gives false if there is no connection. */
  send(message: ToRoom): boolean {
    if (this.#isGreeted) this.#post(message);
    return this.#isGreeted;
  }

  rejoinAs(secret: string): void {
    Object.assign(this.#asking, { secret, was: undefined });
    this.#lose(0);
  }

  close(): void {
    this.#isGreeted = false;
    this.#line.close();
  }

  #receive(bytes: Uint8Array): void {
    const backMs = performance.now();
    const message = decode(bytes) as FromRoom;
    if (message.type === 'beat') return this.#answerBeat(message.beat);
    if (message.type === 'turnedAway') return this.#refuse(errorIn(message));
    if (message.type === 'admitted') this.#asking.was = message.visitor;
    if (message.type !== 'pong') return this.#listener.receive(message);

    this.#clock.note({ sentMs: message.pageMs, hostMs: message.hostMs, backMs }, this.#isGreeted);
    if (--this.#tripsLeft > 0) return this.#ping();
    if (this.#isGreeted) return;
    this.#isGreeted = true;
    this.#listener.greeted();
    this.#post({ type: 'hello' });
  }

  #answerBeat(beat: number): void {
    const isUnsure = this.#asking.role === 'wall' && this.#clock.doubtMs > UNSURE.ms;
    if (isUnsure && this.#tripsLeft <= 0) this.#tripsLeft = UNSURE.trips;
    this.#ping(beat);
  }

  #ping(beat?: number): void {
    this.#post({ type: 'ping', pageMs: performance.now(), beat });
  }

  #post(message: ToRoom): void {
    this.#line.send(message);
  }

  #refuse(error: Error): void {
    this.#lose(REFUSED_MS);
    this.#listener.refused(error);
  }

  #lose(retryMs?: number): void {
    this.#isGreeted = false;
    this.#line.tryAgain(retryMs);
    this.#listener.lost();
  }
}
