import { inject } from 'vitest';

/** A count or duration: short under `npm test`, full under `npm run test:long`. */
export const sized = (short, full) => (inject('long') ? full : short);
