// The only file of the pages that knows about Colyseus.
import { Client, Room, type SeatReservation } from 'colyseus.js';
import { CHANNEL, ROOMS_PATH, type Seat } from './room-wire.ts';

/** One connection to a room. */
export interface Line {
  send(bytes: Uint8Array): void;
  /** Its listener hears nothing more. */
  close(): void;
}

export interface LineListener {
  open(): void;
  receive(bytes: Uint8Array): void;
  /** With the WebSocket's code, if it had opened. */
  closed(code?: number): void;
}

/** `folder` is the host's full address, ending in a slash. */
export function takeSeat(folder: string, seat: Seat, listener: LineListener): Line {
  const room = new Room(seat.room.name);
  let state: 'opening' | 'open' | 'closed' = 'opening';
  const close = (): void => {
    state = 'closed';
    room.connection.close();
  };
  const lose = (code?: number): void => {
    if (state === 'closed') return;
    close();
    listener.closed(code);
  };
  room.onMessage<Uint8Array>(CHANNEL, (bytes) => state === 'closed' || listener.receive(bytes));
  room.onLeave(lose);

  // Colyseus hands over a room only once it has joined, and a join that hangs must be given up before that.
  class OwnRoomClient extends Client {
    protected override createRoom<T>(): Room<T> {
      return room as Room<T>;
    }
  }
  new OwnRoomClient(folder + ROOMS_PATH).consumeSeatReservation(seat as unknown as SeatReservation).then(
    () => {
      if (state === 'closed') return;
      state = 'open';
      listener.open();
    },
    () => lose(),
  );
  return { send: (bytes) => void (room.connection.isOpen && room.sendBytes(CHANNEL, bytes)), close };
}
