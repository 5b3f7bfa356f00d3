import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { toBuffer } from 'osc-min';
import { describe, expect, it } from 'vitest';
import { decodeDtrack } from '../../../src/host/sensors/dtrack-decoder.ts';
import { decodeOsc } from '../../../src/host/sensors/osc-decoder.ts';
import { VrpnClient } from '../../../src/host/sensors/vrpn-client.ts';
import { VrpnDecoder } from '../../../src/host/sensors/vrpn-decoder.ts';
import { loopbackServer, until } from '../../support/sensed-room.ts';
import { sized } from '../../support/sizes.ts';

const sample = (name) => readFileSync(new URL(`samples/${name}`, import.meta.url));
const RUNS = { seed: 7, numRuns: sized(150, 5000) };

const cutAt = (bytes, cuts) =>
  [0, ...cuts.toSorted((a, b) => a - b)].map((at, i, all) => bytes.subarray(at, all[i + 1]));
/** The same bytes with a few of them changed, and perhaps cut short. */
const damaged = (bytes) =>
  fc
    .tuple(fc.array(fc.tuple(fc.nat(bytes.length - 1), fc.nat(255)), { maxLength: 12 }), fc.nat(2 * bytes.length))
    .map(([changes, length]) => {
      const copy = Buffer.from(bytes);
      for (const [at, value] of changes) copy[at] = value;
      return copy.subarray(0, length);
    });

describe('the VRPN sample', () => {
  const stream = sample('vrpn-tcp.bin');
  const expected = JSON.parse(sample('vrpn-tcp.expected.json'));
  const events = expected.events.map(({ sender, sec, usec, sensor, pos, quat, button, state, states, channels }) => ({
    device: sender,
    seconds: sec,
    microseconds: usec,
    ...(pos && { kind: 'pose', sensor, position: pos, rotation: quat }),
    ...(button !== undefined && { kind: 'button', button, down: state === 1 }),
    ...(states && { kind: 'buttons', down: states.map(Boolean) }),
    ...(channels && { kind: 'analog', channels }),
  }));
  const decode = (pieces, decoder = new VrpnDecoder()) => pieces.flatMap((piece) => decoder.read(piece));

  it('decodes whole, with its tables of names', () => {
    const decoder = new VrpnDecoder();
    expect(events).toHaveLength(33);
    expect(decode([stream], decoder)).toEqual(events);
    expect(Object.fromEntries(decoder.senders)).toEqual(expected.senders);
    expect(Object.fromEntries(decoder.types)).toEqual(expected.types);
  });

  it('decodes byte by byte, and in random pieces', () => {
    expect(decode([...stream].map((byte) => Uint8Array.of(byte)))).toEqual(events);
    const cuts = fc.array(fc.nat(stream.length), { minLength: 1, maxLength: 200, size: 'max' });
    fc.assert(
      fc.property(cuts, (at) => void expect(decode(cutAt(stream, at))).toEqual(events)),
      RUNS,
    );
  });

  it('decodes from a server that is first sent the cookie', async () => {
    let cookie = '';
    const { port } = await loopbackServer((socket) =>
      socket.once('data', async (bytes) => {
        cookie = bytes.toString('hex');
        for (let at = 0; at < stream.length; at += 13)
          await new Promise((sent) => socket.write(stream.subarray(at, at + 13), () => setImmediate(sent)));
      }),
    );
    const heard = [];
    const client = new VrpnClient(
      { host: '127.0.0.1', port },
      () => 0,
      (some) => heard.push(...some),
    );
    client.tick(0);
    await until(() => heard.length >= events.length).finally(() => client.close());
    expect([cookie, heard]).toEqual([expected.clientSentHex, events]);
  });

  it('ends at another version, a lost frame or a goodbye, and keeps what came before', () => {
    const { offset } = expected.events[2];
    const changed = (at, value) => {
      const copy = Buffer.from(stream);
      copy.writeInt32BE(value, at);
      return decode([copy, stream]).map(({ kind }) => kind);
    };
    expect(changed(10, 0x2030362e)).toEqual(['end']);
    for (const [at, value] of [
      [offset, 23],
      [offset, 64_001],
      [offset + 16, -5],
    ])
      expect(changed(at, value)).toEqual(['buttons', 'pose', 'end']);
  });

  it('skips a message that claims more than it holds, and reads on', () => {
    const copy = Buffer.from(stream);
    copy.writeInt32BE(200, expected.events[0].offset + 24);
    expect(decode([copy])).toMatchObject([{ kind: 'bad' }, ...events.slice(1)]);
  });

  it('gives the same for damaged bytes however they are cut, and never throws', () => {
    const property = fc.property(damaged(stream), fc.array(fc.nat(stream.length)), (bytes, at) => {
      expect(decode(cutAt(bytes, at))).toEqual(decode([bytes]));
    });
    fc.assert(property, RUNS);
  });
});

describe('the DTrack samples', () => {
  const samples = JSON.parse(sample('dtrack.json'));
  const close = (values) => values.map((value) => expect.closeTo(value, 5));
  const decode = (text) => decodeDtrack(Buffer.from(text));

  it.each(samples)('$name', ({ packet, expected }) => {
    if (expected.error) return expect(decode(packet)).toBeNull();
    const item = ({ id, mm, quat = [0, 0, 0, 0], tracked = true, buttons, axes }) => ({
      ...{ id, tracked, position: mm, rotation: close(quat) },
      ...(buttons && { buttons: buttons.map(Boolean), axes }),
    });
    const { frame, ts, bodies, flysticks } = expected;
    for (const text of [packet, `${packet}\0`, packet.trimEnd(), packet.replaceAll('][', '] [')])
      expect(decode(text)).toEqual({ frame, seconds: ts, bodies: bodies.map(item), flysticks: flysticks.map(item) });
  });

  it('never give a wrong pose when they are cut short', () => {
    for (const { packet } of samples.slice(0, 4)) {
      const whole = decode(packet);
      for (let length = 0; length < packet.length; length++) {
        const cut = decode(packet.slice(0, length));
        for (const list of ['bodies', 'flysticks']) if (cut?.[list].length) expect(cut[list]).toEqual(whole[list]);
      }
    }
  });

  it('keep the rest of a frame in which one body is NaN, and read a second word of buttons', () => {
    const packet = samples[0].packet
      .replace('250.000', '-nan(ind)')
      .replace('6 2]', '34 2]')
      .replace('[5 ', '[2147483648 2 ');
    const { bodies, flysticks } = decode(packet);
    expect([bodies[0].position[0], flysticks[0].position]).toEqual([NaN, [310, 120, 1150.25]]);
    expect(flysticks[0].buttons.flatMap((down, i) => (down ? [i] : []))).toEqual([31, 33]);
  });

  it('never throw when damaged', () => {
    const packets = fc.oneof(fc.uint8Array(), ...samples.map(({ packet }) => damaged(Buffer.from(packet))));
    fc.assert(
      fc.property(packets, (bytes) => void decodeDtrack(bytes)),
      { ...RUNS, numRuns: 5 * RUNS.numRuns },
    );
  });
});

describe('the OSC samples', () => {
  const samples = JSON.parse(sample('osc.json'));
  const bundle = (...elements) => ({ timetag: [0, 1], elements });
  const bytesOf = (packet) => Buffer.from(toBuffer(packet).buffer);

  it.each(samples)('$address', ({ address, args, hex, types }) => {
    const bytes = Buffer.from(hex, 'hex');
    expect(decodeOsc(bytes)).toEqual({ messages: [{ address, values: args }], faults: 0 });
    for (let length = 0; length < bytes.length; length++) {
      // Cut just after its address, it is a whole message of the old kind, with no values.
      const values = decodeOsc(bytes.subarray(0, length)).messages.flatMap((message) => message.values);
      expect(values, `${length} bytes of ,${types}`).toEqual([]);
    }
  });

  it('are taken out of bundles, but for one with an unknown tag or one buried too deep', () => {
    const [first, second] = [
      { address: '/a', args: [1] },
      { address: '/b', args: ['x', [2, 3]] },
    ];
    const bytes = bytesOf(bundle(first, bundle(second)));
    expect(decodeOsc(bytes)).toEqual({
      messages: [
        { address: '/a', values: [1] },
        { address: '/b', values: ['x', 2, 3] },
      ],
      faults: 0,
    });
    bytes.write(',q', bytes.indexOf(',f'));
    expect(decodeOsc(bytes)).toMatchObject({ messages: [{ address: '/b' }], faults: 1 });
    const buried = Array.from({ length: 100 }).reduce((inner) => bundle(inner), first);
    expect(decodeOsc(bytesOf(buried))).toEqual({ messages: [], faults: 1 });
  });

  it('never throw when damaged', () => {
    const nested = bytesOf(bundle({ address: '/a', args: [1, 'b', Uint8Array.of(1)] }, bundle('/c')));
    const packets = fc.oneof(
      fc.uint8Array(),
      damaged(nested),
      ...samples.map(({ hex }) => damaged(Buffer.from(hex, 'hex'))),
    );
    fc.assert(
      fc.property(packets, (bytes) => void decodeOsc(bytes)),
      { ...RUNS, numRuns: 5 * RUNS.numRuns },
    );
  });
});
