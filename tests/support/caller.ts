import { once } from 'node:events';
import { connect } from 'node:net';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';

export const PASSPORT = '#launch::1234::inform_NPC::Bill::Kim::Good morning madam::May I see your passport?';

/** A story engine's end of a socket. `hear(n)` gives the next n lines, or fewer if the other end closes. */
export async function callOn(port) {
  const socket = connect({ port, host: '127.0.0.1', noDelay: true });
  onTestFinished(() => void socket.destroy());
  await once(socket, 'connect');
  const lines = createInterface({ input: socket })[Symbol.asyncIterator]();
  return {
    socket,
    say: (bytes) => new Promise((resolve) => socket.write(bytes, resolve)),
    async hear(count = 1) {
      const heard = [];
      for (let next; heard.length < count && !(next = await lines.next()).done;) heard.push(next.value);
      return heard;
    },
  };
}
