import type { Link } from '../../link/link.ts';
import type { RoomLink } from '../../link/room-link.ts';
import type { Bodies } from '../../simulation/messages.ts';

/** More editions than any one run of a host will make. */
const PER_RUN = 2 ** 24;

/**
 * A host that starts again numbers its editions anew. This numbers them on from before, so that to the stage a restart
 * is only another swap, and no snapshot is ever posed by the rigs of another run.
 */
export class Editions {
  readonly #link: RoomLink;
  #first = 0;

  /** It must be the first to listen to the link. */
  constructor(link: RoomLink) {
    this.#link = link;
    link.onConnection((state) => state === 'restarted' && (this.#first += PER_RUN));
  }

  readonly onSnapshot: Link['onSnapshot'] = (listener) =>
    this.#link.onSnapshot((snapshot, paused) => {
      const { edition = 0, former } = snapshot;
      const renumbered = former && { former: { ...former, edition: this.#first + former.edition } };
      listener({ ...snapshot, edition: this.#first + edition, ...renumbered }, paused);
    });

  async bodies(): Promise<Bodies> {
    for (;;) {
      const first = this.#first;
      const bodies = await this.#link.request({ type: 'bodies' });
      if (first === this.#first) return { ...bodies, edition: first + bodies.edition };
    }
  }
}
