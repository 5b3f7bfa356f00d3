/** The host's clock, in milliseconds. It is the same in every thread, and setting the date does not move it. */
export const hostMs = (): number => Number(process.hrtime.bigint()) / 1e6;
