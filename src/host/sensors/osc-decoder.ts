import { fromBuffer, type OscArgOutputOrArray, type OscMessageOutput } from 'osc-min';

const BUNDLE = Buffer.from('#bundle\0');
const BUNDLE_HEADER_BYTES = 16;
const DEEPEST_BUNDLE = 8;
const MAX_ELEMENTS = 512;

/** Null stands for a value that no sensor has a use for, such as a blob. */
export type OscValue = number | string | boolean | null;

export interface OscMessage {
  address: string;
  values: OscValue[];
}

export interface OscPacket {
  messages: OscMessage[];
  /** How many parts could not be read. */
  faults: number;
}

function valuesOf(argument: OscArgOutputOrArray): OscValue[] {
  if (argument.type === 'array') return argument.value.flatMap(valuesOf);
  if (argument.type === 'bigint') return [Number(argument.value)];
  if (argument.type === 'bang') return [true];
  return [typeof argument.value === 'object' ? null : argument.value];
}

/**
 * Reads one datagram, and never throws. A bundle's time is ignored: a sensor's news is wanted at once. Bundles are
 * opened here, since the library neither bounds them nor tells of an element that it could not read.
 */
export function decodeOsc(datagram: Uint8Array): OscPacket {
  const packet: OscPacket = { messages: [], faults: 0 };
  let elements = 0;
  const read = (bytes: Buffer, depth: number): void => {
    try {
      if (!bytes.subarray(0, BUNDLE.length).equals(BUNDLE)) {
        const { address, args } = fromBuffer(bytes) as OscMessageOutput;
        packet.messages.push({ address, values: args.flatMap(valuesOf) });
        return;
      }
      for (let start = BUNDLE_HEADER_BYTES; start !== bytes.length;) {
        const end = start + 4 + bytes.readUInt32BE(start);
        if (end > bytes.length || depth === DEEPEST_BUNDLE || ++elements > MAX_ELEMENTS) return void packet.faults++;
        read(bytes.subarray(start + 4, end), depth + 1);
        start = end;
      }
    } catch {
      packet.faults++;
    }
  };
  read(Buffer.from(datagram), 0);
  return packet;
}

/** Senders mix integers, floats and truth values freely. Anything else is NaN. */
export function numberOf(value: OscValue | undefined): number {
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN;
}

/** Whether a switch is on. A message with no value is a press. */
export function isOn({ values }: OscMessage): boolean {
  return values.length === 0 || numberOf(values[0]) >= 0.5;
}
