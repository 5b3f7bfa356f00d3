import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { toBuffer } from 'osc-min';

const UNTURNED = [0, 0, 0, 1];

/** A UDP port on loopback that was free a moment ago. */
export async function freePort(): Promise<number> {
  const socket = createSocket('udp4').bind(0, '127.0.0.1');
  await once(socket, 'listening');
  const { port } = socket.address();
  await once(socket.close(), 'close');
  return port;
}

/** Sends datagrams to one port on loopback. */
export function udpSender(port: number) {
  const socket = createSocket('udp4').unref();
  const send = (bytes: string | Uint8Array | DataView): Promise<void> =>
    new Promise((resolve) => socket.send(bytes, port, '127.0.0.1', () => resolve()));
  return {
    send,
    osc: (address: string, ...args) => send(toBuffer({ address, args })),
    close: () => void socket.close(),
  };
}

/**
 * A head tracker that speaks OSC in the room's own frame. Spread its `file` into a cave.json. The first pose shows at
 * once, and so does any that comes within 0.25 s of the last; after a longer gap the view takes 0.5 s to get there.
 */
export async function fakeTracker() {
  const port = await freePort();
  const { osc, close } = udpSender(port);
  const doubles = (values: number[]) => values.map((value) => ({ type: 'double', value }));
  const head = (position: number[], rotation = UNTURNED) => osc('/head', ...doubles([...position, ...rotation]));
  let timer: NodeJS.Timeout | undefined;
  return {
    port,
    // A head that is held exactly still would end its visit after 30 s.
    file: { trackers: { fake: { protocol: 'osc', port, head: { address: '/head' } } }, visits: { stillSeconds: 3600 } },
    /** One packet. With no more, the head is lost 2 s later. */
    head,
    /** Keeps the head there, with 30 packets a second, until the next `hold` or `fallSilent`. */
    hold(position: number[], rotation = UNTURNED) {
      clearInterval(timer);
      timer = setInterval(() => void head(position, rotation), 33).unref();
      return head(position, rotation);
    },
    fallSilent: () => clearInterval(timer),
    close() {
      clearInterval(timer);
      close();
    },
  };
}
