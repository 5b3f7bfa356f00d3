import { z } from 'zod';
import { named, positive } from '../contracts/schema-parts.ts';
import { oscSchema } from './osc-schema.ts';
import { hostName, listeningShape, oneOrMore, oscAddress, port } from './sensor-parts.ts';

export const METRES_PER_UNIT = { m: 1, cm: 0.01, mm: 0.001, in: 0.0254, ft: 0.3048 };
export const MAX_TRACKERS = 8;
/** What a tracker may follow. Each comes from one tracker at most. */
export const TRACKED_PARTS = ['head', 'wand', 'buttons'] as const;
export const WAND_ACTIONS = ['use', 'clap', 'shove'] as const;
export type WandAction = (typeof WAND_ACTIONS)[number];

const units = z.enum(['m', 'cm', 'mm', 'in', 'ft']);
const axis = z.enum(['x', 'y', 'z', '-x', '-y', '-z']);
const axesSchema = z
  .strictObject({ right: axis, up: axis, forward: axis })
  .describe("Which of the tracker's axes points each way, for someone who faces the front wall.");
const Y_UP = { right: 'x', up: 'y', forward: '-z' } as const;
const Z_UP = { right: 'x', up: 'z', forward: 'y' } as const;

const degrees = z.number().min(-360).max(360).default(0);
const turnShape = {
  turnDegrees: degrees.describe('To the left, as seen from above.'),
  tiltDegrees: degrees.describe('Its front goes up.'),
  rollDegrees: degrees.describe('Its right side goes up.'),
};
const triple = z.tuple([z.number(), z.number(), z.number()]).default([0, 0, 0]);

const frameShape = {
  units: units.default('m'),
  axes: axesSchema.default(Y_UP),
  origin: triple.describe("Where the tracker's own origin is in the room, in metres."),
  ...turnShape,
};

const markerShape = {
  offset: triple.describe("Metres to the right, up and back, from the marker to the nose's bridge or the wand's tip."),
  ...turnShape,
};

const id = z.int().min(0).max(65_535);
const buttonNumbers = oneOrMore(z.int().min(0).max(255));
const numberedShape = {
  use: buttonNumbers.default(0).describe('Takes, throws, rings, lights and strokes.'),
  clap: buttonNumbers.default(1),
  shove: buttonNumbers.default([]),
};
/** For a wand whose file says nothing of its buttons. */
export const USUAL_BUTTONS = z.object(numberedShape).parse({});

const device = z
  .string()
  .regex(/^[^@\p{Cc}]{1,100}$/u, 'Give only the name before the "@", such as "Head0". The server goes in "host".');
const vrpnMarker = z.strictObject({ device, sensor: id.default(0), ...markerShape });
const vrpnSchema = z.strictObject({
  protocol: z.literal('vrpn'),
  host: hostName.default('127.0.0.1'),
  port: port.default(3883),
  ...frameShape,
  head: vrpnMarker.optional(),
  wand: vrpnMarker.optional(),
  buttons: z.strictObject({ device: device.optional().describe("Left out, the wand's."), ...numberedShape }).optional(),
});

const dtrackId = id.describe('As in the packets, which count from 0.');
const dtrackSchema = z.strictObject({
  protocol: z.literal('dtrack'),
  ...listeningShape,
  port: port.default(5000),
  ...frameShape,
  units: units.default('mm'),
  axes: axesSchema.default(Z_UP),
  head: z.strictObject({ body: dtrackId, ...markerShape }).optional(),
  wand: z.strictObject({ flystick: dtrackId.optional(), body: dtrackId.optional(), ...markerShape }).optional(),
  buttons: z.strictObject({ flystick: id.optional().describe("Left out, the wand's."), ...numberedShape }).optional(),
});

const oscMarker = z.strictObject({
  address: oscAddress.describe('Its values are x y z, or x y z and a quaternion x y z w.'),
  rotation: oscAddress.optional().describe('Where the quaternion x y z w comes, if it comes by itself.'),
  ...markerShape,
});
const buttonAddresses = oneOrMore(oscAddress).default([]);
const oscTrackerSchema = z.strictObject({
  protocol: z.literal('osc'),
  ...listeningShape,
  ...frameShape,
  head: oscMarker.optional(),
  wand: oscMarker.optional(),
  buttons: z.strictObject({ use: buttonAddresses, clap: buttonAddresses, shove: buttonAddresses }).optional(),
});

const visitsSchema = z.strictObject({
  stillSeconds: z.number().min(3).max(1e6).default(30).describe('Glasses that are still for this long end a visit.'),
  stillMetres: positive.max(0.5).default(0.005).describe('Less movement than this is only jitter.'),
  stillDegrees: positive.max(45).default(1.5),
});

/** The part of `cave.json` that only the host reads. `checkSensors` finds what a shape cannot. */
export const sensorsShape = {
  trackers: named(z.discriminatedUnion('protocol', [vrpnSchema, dtrackSchema, oscTrackerSchema]))
    .default({})
    .describe('By any name. Each may follow the head, the wand and its buttons.'),
  visits: visitsSchema.prefault({}),
  osc: oscSchema.prefault({}),
};

export type SensorSettings = z.output<z.ZodObject<typeof sensorsShape>>;
export type VrpnSettings = z.output<typeof vrpnSchema>;
export type DtrackSettings = z.output<typeof dtrackSchema>;
export type OscTrackerSettings = z.output<typeof oscTrackerSchema>;
export type TrackerSettings = VrpnSettings | DtrackSettings | OscTrackerSettings;
export type VisitSettings = z.output<typeof visitsSchema>;
export type Turn = z.output<z.ZodObject<typeof turnShape>>;
export type TrackerFrame = z.output<z.ZodObject<typeof frameShape>>;
export type Marker = z.output<z.ZodObject<typeof markerShape>>;
