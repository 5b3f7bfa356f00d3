import { Vector2 } from 'three';

/** A mouse that has lain still this long is not being held out to anyone. */
const STILL_SECONDS = 3;
/** A finger that rests this long, within this many pixels, becomes the hand. One that moves sooner turns the view. */
const HOLD_SECONDS = 0.3;
const HOLD_SLACK = 10;

/** The mouse, pen or finger on the picture. Places run from −1 to 1 across it, with y up. */
export class Pointer {
  readonly #surface: HTMLElement;
  readonly #place = new Vector2();
  readonly #drag = new Vector2();
  #press: { id: number; start: Vector2; seconds: number; role: 'undecided' | 'look' | 'hand' } | null = null;
  #hoverSeconds = Infinity;

  constructor(surface: HTMLElement) {
    this.#surface = surface;
    surface.addEventListener('pointerdown', (event) => this.#down(event));
    surface.addEventListener('pointermove', (event) => this.#move(event));
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const)
      surface.addEventListener(type, ({ pointerId }) => {
        if (pointerId === this.#press?.id) this.#press = null;
      });
    surface.addEventListener('pointerleave', () => (this.#hoverSeconds = Infinity));
    // A resting finger is the hand, and must not open the browser's menu.
    surface.addEventListener('contextmenu', (event) => this.#press && event.preventDefault());
  }

  /** Whether the hand is a finger, under which there is no cursor to show it. */
  get touching(): boolean {
    return this.#press?.role === 'hand';
  }

  /** Call once a frame: how far the view was dragged since the last, and where the hand is held out, if it is. */
  read(dt: number): { drag: Vector2; hand: Vector2 | null } {
    this.#hoverSeconds += dt;
    if (this.#press?.role === 'undecided' && (this.#press.seconds += dt) >= HOLD_SECONDS) this.#press.role = 'hand';
    const drag = this.#drag.clone();
    this.#drag.set(0, 0);
    return { drag, hand: this.touching || this.#hoverSeconds < STILL_SECONDS ? this.#place : null };
  }

  #placeOf({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top, width, height } = this.#surface.getBoundingClientRect();
    return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  #down(event: PointerEvent): void {
    if (this.#press || event.button !== 0) return;
    this.#surface.setPointerCapture(event.pointerId);
    const role = event.pointerType === 'touch' ? 'undecided' : 'look';
    this.#press = { id: event.pointerId, start: new Vector2(event.clientX, event.clientY), seconds: 0, role };
    this.#place.copy(this.#placeOf(event));
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (press ? press.id !== event.pointerId : event.pointerType === 'touch') return;
    if (press?.role === 'undecided') {
      if (press.start.distanceTo(new Vector2(event.clientX, event.clientY)) < HOLD_SLACK) return;
      press.role = 'look';
    }
    const place = this.#placeOf(event);
    if (press?.role === 'look') this.#drag.add(place).sub(this.#place);
    this.#hoverSeconds = press ? Infinity : 0;
    this.#place.copy(place);
  }
}
