import type { Pose } from '../../cave/tracking.ts';
import type { Vec3 } from '../../contracts/maths.ts';

const COOKIE_BYTES = 24;
const HEADER_BYTES = 24;
const LONGEST_MESSAGE = 64_000;
const MAX_BUTTONS = 256;
const MAX_CHANNELS = 128;
/** Senders, and types, that one connection may name; and the bytes of each name that are read. */
const MAX_NAMES = 2000;
const LONGEST_NAME = 256;
const SYSTEM = { senderName: -1, typeName: -2, disconnect: -5 };
const MAJOR_VERSION = 'vrpn: ver. 07.';

/** What a client sends first. The 0 asks for no remote logging. */
export const VRPN_COOKIE = Buffer.from(`${MAJOR_VERSION}35  0`.padEnd(COOKIE_BYTES, '\0'), 'latin1');

type Payload =
  | ({ kind: 'pose'; sensor: number } & Pose)
  | { kind: 'button'; button: number; down: boolean }
  | { kind: 'buttons'; down: boolean[] }
  | { kind: 'analog'; channels: number[] };

export type VrpnEvent =
  | ({ device: string; seconds: number; microseconds: number } & Payload)
  /** One message could not be read, and the next can. */
  | { kind: 'bad'; reason: string }
  /** Nothing more can be read on this connection. */
  | { kind: 'end'; reason: string };

const doubles = (bytes: Buffer, start: number, count: number): number[] =>
  Array.from({ length: count }, (_, i) => bytes.readDoubleBE(start + 8 * i));

const isCount = (count: number, most: number): boolean => Number.isInteger(count) && count >= 0 && count <= most;

/** By the name of the type. Each gives null for a payload that is too short for what it claims. */
const READERS = new Map<string, (bytes: Buffer) => Payload | null>([
  [
    'vrpn_Tracker Pos_Quat',
    (bytes) => {
      if (bytes.length < 64) return null;
      const [position, rotation] = [doubles(bytes, 8, 3) as Vec3, doubles(bytes, 32, 4) as Pose['rotation']];
      return { kind: 'pose', sensor: bytes.readInt32BE(0), position, rotation };
    },
  ],
  [
    'vrpn_Button Change',
    (bytes) =>
      bytes.length < 8 ? null : { kind: 'button', button: bytes.readInt32BE(0), down: bytes.readInt32BE(4) === 1 },
  ],
  [
    'vrpn_Button States',
    (bytes) => {
      const count = bytes.length < 4 ? -1 : bytes.readInt32BE(0);
      if (!isCount(count, MAX_BUTTONS) || bytes.length < 4 + 4 * count) return null;
      return { kind: 'buttons', down: Array.from({ length: count }, (_, i) => bytes.readInt32BE(4 + 4 * i) === 1) };
    },
  ],
  [
    'vrpn_Analog Channel',
    (bytes) => {
      const count = bytes.length < 8 ? -1 : bytes.readDoubleBE(0);
      if (!isCount(count, MAX_CHANNELS) || bytes.length < 8 + 8 * count) return null;
      return { kind: 'analog', channels: doubles(bytes, 8, count) };
    },
  ],
]);

/** Reads all that a server sends on one connection, in pieces cut anywhere. It never throws. */
export class VrpnDecoder {
  /** Whether the server has said that it speaks VRPN. */
  isGreeted = false;
  /** By id, which holds for this connection only. */
  readonly senders = new Map<number, string>();
  readonly types = new Map<number, string>();
  #unread = Buffer.alloc(0);
  #hasEnded = false;

  read(piece: Uint8Array): VrpnEvent[] {
    if (this.#hasEnded) return [];
    const events: VrpnEvent[] = [];
    const end = (reason: string): VrpnEvent[] => {
      this.#hasEnded = true;
      return [...events, { kind: 'end', reason }];
    };
    let bytes = Buffer.concat([this.#unread, piece]);
    if (!this.isGreeted && bytes.length >= COOKIE_BYTES) {
      if (!bytes.toString('latin1', 0, COOKIE_BYTES).startsWith(MAJOR_VERSION))
        return end('What answers there does not speak VRPN 7.');
      this.isGreeted = true;
      bytes = bytes.subarray(COOKIE_BYTES);
    }
    while (this.isGreeted && bytes.length >= HEADER_BYTES) {
      const length = bytes.readUInt32BE(0);
      if (length < HEADER_BYTES || length > LONGEST_MESSAGE) return end('The stream lost its framing.');
      const padded = 8 * Math.ceil(length / 8);
      if (bytes.length < padded) break;
      if (bytes.readInt32BE(16) === SYSTEM.disconnect) return end('The server said goodbye.');
      const event = this.#message(bytes.subarray(0, length));
      if (event) events.push(event);
      bytes = bytes.subarray(padded);
    }
    this.#unread = bytes;
    return events;
  }

  #message(message: Buffer): VrpnEvent | null {
    const [sender, type, payload] = [message.readInt32BE(12), message.readInt32BE(16), message.subarray(HEADER_BYTES)];
    if (type === SYSTEM.senderName) return learnName(this.senders, sender, payload);
    if (type === SYSTEM.typeName) return learnName(this.types, sender, payload);

    const [device, typeName = ''] = [this.senders.get(sender), this.types.get(type)];
    const reader = READERS.get(typeName);
    if (!reader || device === undefined) return null;
    const read = reader(payload);
    if (!read) return { kind: 'bad', reason: `A "${typeName}" message was malformed.` };
    return { device, seconds: message.readUInt32BE(4), microseconds: message.readUInt32BE(8), ...read };
  }
}

function learnName(names: Map<number, string>, id: number, payload: Buffer): VrpnEvent | null {
  const length = payload.length < 4 ? -1 : payload.readInt32BE(0);
  if (!isCount(length, payload.length - 4)) return { kind: 'bad', reason: 'A name was malformed.' };
  if (names.size >= MAX_NAMES) return { kind: 'bad', reason: `The server has more than ${MAX_NAMES} names.` };
  names.set(id, payload.toString('utf8', 4, 4 + Math.min(length, LONGEST_NAME)).split('\0')[0]);
  return null;
}
