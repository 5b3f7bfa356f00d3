import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';

const digestOf = (text: string): Buffer => createHash('sha256').update(text).digest();

/** In hexadecimal, which a terminal selects whole and any keyboard can type. */
export const newSecret = (): string => randomBytes(16).toString('hex');

/** Takes as long wherever the two differ. */
export const isSame = (given: string, secret: string): boolean => timingSafeEqual(digestOf(given), digestOf(secret));

/** Everyone in a room sees the id, and nobody can work the secret out from it. */
export const visitorOf = (secret: string): string =>
  `visitor-${digestOf(`animus visitor ${secret}`).toString('hex').slice(0, 16)}`;
