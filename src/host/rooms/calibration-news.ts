import { encode } from '@msgpack/msgpack';
import type { Alignment } from '../../cave/alignment.ts';
import type { Calibration } from '../../cave/layout.ts';
import { bytesOf, type Page } from './page.ts';

const encoded = new WeakMap<Alignment, Uint8Array>();
const sent = new WeakMap<Page, Calibration>();

function bytesFor(alignment: Alignment): Uint8Array {
  const bytes = encoded.get(alignment) ?? encode(alignment, { ignoreUndefined: true });
  encoded.set(alignment, bytes);
  return bytes;
}

/** A mesh may be most of a megabyte and change with each move of a finger, so a page is sent only those that it lacks. */
export function calibrationFor(page: Page, whole: Calibration): Uint8Array {
  const [had, calibration] = [sent.get(page) ?? {}, page.ticket.role === 'visitor' ? {} : whole];
  sent.set(page, calibration);
  return bytesOf({
    type: 'calibration',
    viewports: Object.entries(calibration).map(([key, own]) => [key, own === had[key] ? null : bytesFor(own)]),
  });
}
