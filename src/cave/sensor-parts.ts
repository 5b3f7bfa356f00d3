// What the schemas of trackers and of OSC have in common.
import { z } from 'zod';

export const ANYONE = 'anyone';
const MOST_CHOICES = 32;

/** One value, or a list of them. */
export function oneOrMore<T extends z.ZodType>(part: T): z.ZodUnion<[T, z.ZodArray<T>]> {
  return z.union([part, z.array(part).max(MOST_CHOICES)]);
}

export const asList = <T>(given: T | T[] | undefined): T[] =>
  Array.isArray(given) ? given : given === undefined ? [] : [given];

export const port = z.int().min(1).max(65_535);

export const hostName = z
  .string()
  .regex(
    /^[\w.-]{1,253}$/,
    'Give only a machine\'s name or IPv4 address, such as "192.168.0.10". Its port goes in "port".',
  );

export const oscAddress = z
  .string()
  .max(255)
  .regex(/^\/[^\s\p{Cc}]+$/u, 'An OSC address starts with "/" and has no spaces, such as "/cave/head".');

const isAddress = (text: string): boolean => z.ipv4().safeParse(text).success;

const sender = z
  .string()
  .refine(
    (text) => text === ANYONE || isAddress(text) || z.cidrv4().safeParse(text).success,
    `Write an address such as "192.168.0.10", a network such as "192.168.0.0/24", or "${ANYONE}".`,
  );

/** A UDP port that the host opens. */
export const listeningShape = {
  port,
  from: oneOrMore(sender)
    .default('127.0.0.1')
    .describe(
      `Who may send to it: addresses, networks such as "192.168.0.0/24", or "${ANYONE}". Left out, only this machine.`,
    ),
  listen: z
    .string()
    .refine(isAddress, 'Write one of this machine\'s own addresses, such as "192.168.0.2".')
    .optional()
    .describe(
      'The one address of this machine to open it on. Left out, loopback, or all if "from" names another machine.',
    ),
};
export type Listening = z.output<z.ZodObject<typeof listeningShape>>;

export const isLoopback = (address: string): boolean => address.startsWith('127.');

/** The address that a port is opened on. It is reachable from the network only if the file names a sender there. */
export function boundAddress({ from, listen }: Listening): string {
  return listen ?? (asList(from).every(isLoopback) ? '127.0.0.1' : '0.0.0.0');
}
