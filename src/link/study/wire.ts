// How the study's pages reach the host. As in a room, a page sends JSON and the host sends MessagePack.
import { ROOMS_PATH } from '../room-wire.ts';

/** Where a page posts its `Credentials`, and is given a seat. Under it, `STUDY/FILE` is one of the `DOWNLOADS`. */
export const STUDY_PATH = `${ROOMS_PATH}/study`;
export const DOWNLOADS = { report: 'report.html', data: 'data.zip' } as const;
export const BEAT_MS = 500;
/** The code with which the host closes a page whose link has been opened in another. */
export const REPLACED = 4409;
/** The HTTP status that says the same to a page that was offline at the time. */
export const WAS_REPLACED = 410;
export const OPEN_ELSEWHERE = 'This link has been opened in another window. Reload to go on in this one.';

export type Credentials = { token: string } | { key: string };

/** The page sends each one back. */
export interface Beat {
  type: 'beat';
  beat: number;
  /** The last round trip, as the host timed it. */
  delayMs: number | null;
}
