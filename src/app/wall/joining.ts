import { takeKey } from '../../link/key.ts';
import { openRoomLink } from '../../link/open-room-link.ts';
import type { RoomLink } from '../../link/room-link.ts';

const RETRY_MS = 3000;

export const NO_CAVE = 'This host has no CAVE. Put a cave.json in its folder, or start it with --cave and a preset.';

export const folder = new URL('.', location.href).href;

/** Joins the room that the CAVE stands in. A refusal is told, and tried again, since nobody may be there to do that. */
export async function joinAsWall(window: string, onRefusal: (reason: string) => void): Promise<RoomLink> {
  const key = takeKey();
  for (;;) {
    try {
      return await openRoomLink({ folder, role: 'wall', window, key });
    } catch (error) {
      onRefusal(error instanceof Error ? error.message : String(error));
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
    }
  }
}
