import { Vector2, Vector3 } from 'three';
import { Trail } from './trail.ts';

/** A mouse that has lain still this long is not being held out to anyone. */
const STILL_SECONDS = 3;
/** A finger that rests this long, within this many pixels, becomes the hand. One that moves sooner turns the view. */
const HOLD_SECONDS = 0.3;
const SLACK = 10;
/** A second finger that stays down longer is not tapping. */
const TAP_SECONDS = 0.4;

/** What the hand makes of the pointer. Places run from −1 to 1 across the picture, with y up. */
export interface PointerListener {
  /** True if the hand takes this press, which then does not turn the view. */
  press(place: Vector2, byTouch: boolean): boolean;
  /** A press that the hand took has ended. `flick` is in places a second, and null if the press never moved. */
  lift(place: Vector2, flick: Vector2 | null): void;
  /** Any other press has ended where it began. */
  tap(place: Vector2): void;
  /** The right button, or a tap with two fingers, which gives both their places. */
  shove(places: Vector2[]): void;
}

export interface PointerReading {
  /** How far the view was dragged since the last reading. */
  drag: Vector2;
  /** Where the cursor is, or the finger that is the hand. */
  place: Vector2 | null;
  /** It has moved of late, or is pressed. */
  lively: boolean;
}

interface Press {
  id: number;
  start: Vector2;
  seconds: number;
  moved: boolean;
  role: 'undecided' | 'look' | 'held-out' | 'handling' | 'spent';
}

const now = (): number => performance.now() / 1000;
const pixelOf = ({ clientX, clientY }: PointerEvent): Vector2 => new Vector2(clientX, clientY);

/** The mouse, pen or finger on the picture. */
export class Pointer {
  /** The last press or move was a finger's, under which there is no cursor. */
  byTouch = matchMedia('(pointer: coarse)').matches;

  readonly #surface: HTMLElement;
  readonly #listener: PointerListener;
  readonly #place = new Vector2();
  readonly #drag = new Vector2();
  readonly #trail = new Trail();
  #press: Press | null = null;
  #second: { id: number; start: Vector2; at: number; places: Vector2[] } | null = null;
  #hovering = false;
  #stillSeconds = 0;

  constructor(surface: HTMLElement, listener: PointerListener) {
    this.#surface = surface;
    this.#listener = listener;
    surface.addEventListener('pointerdown', (event) => this.#down(event));
    surface.addEventListener('pointermove', (event) => this.#move(event));
    for (const type of ['pointerup', 'pointercancel', 'lostpointercapture'] as const)
      surface.addEventListener(type, (event) => this.#up(event));
    surface.addEventListener('pointerleave', () => (this.#hovering = false));
    surface.addEventListener('contextmenu', (event) => event.preventDefault());
  }

  get looking(): boolean {
    return this.#press?.role === 'look';
  }

  /** Call once a frame. */
  read(dt: number): PointerReading {
    const press = this.#press;
    this.#stillSeconds += dt;
    if (press) this.#mark();
    if (press?.role === 'undecided' && this.byTouch && (press.seconds += dt) >= HOLD_SECONDS) press.role = 'held-out';
    const drag = this.#drag.clone();
    this.#drag.set(0, 0);
    const pressed = press?.role === 'held-out' || press?.role === 'handling';
    const place = pressed || this.#hovering ? this.#place.clone() : null;
    return { drag, place, lively: pressed || this.#stillSeconds < STILL_SECONDS };
  }

  #placeOf({ clientX, clientY }: PointerEvent): Vector2 {
    const { left, top, width, height } = this.#surface.getBoundingClientRect();
    return new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
  }

  #mark(): void {
    this.#trail.add(new Vector3(this.#place.x, this.#place.y, 0), now());
  }

  #down(event: PointerEvent): void {
    const [id, start, place] = [event.pointerId, pixelOf(event), this.#placeOf(event)];
    if (this.#press) return void (this.#second = { id, start, at: now(), places: [this.#place.clone(), place] });
    if (event.button === 2) this.#listener.shove([place]);
    if (event.button !== 0) return;
    this.#surface.setPointerCapture(id);
    this.byTouch = event.pointerType === 'touch';
    this.#hovering = !this.byTouch;
    this.#place.copy(place);
    this.#trail.clear();
    this.#mark();
    const role = this.#listener.press(place, this.byTouch) ? 'handling' : 'undecided';
    this.#press = { id, start, seconds: 0, moved: false, role };
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (press ? press.id !== event.pointerId : event.pointerType === 'touch') return;
    if (press) press.moved ||= press.start.distanceTo(pixelOf(event)) >= SLACK;
    if (press?.role === 'undecided') {
      if (!press.moved) return;
      press.role = 'look';
    }
    const place = this.#placeOf(event);
    if (this.looking) this.#drag.add(place).sub(this.#place);
    this.byTouch = event.pointerType === 'touch';
    this.#hovering = !this.byTouch && !this.looking;
    this.#stillSeconds = 0;
    this.#place.copy(place);
    if (press) this.#mark();
  }

  #up(event: PointerEvent): void {
    const [press, second] = [this.#press, this.#second];
    const meant = event.type === 'pointerup';
    if (event.pointerId === second?.id) {
      this.#second = null;
      const tapped = now() - second.at < TAP_SECONDS && second.start.distanceTo(pixelOf(event)) < SLACK;
      // Two fingers that stroke or pinch together have moved.
      if (meant && tapped && !press?.moved) this.#listener.shove(second.places);
      if (press?.role === 'undecided') press.role = 'spent';
    }
    if (event.pointerId !== press?.id) return;
    this.#press = null;
    this.#mark();
    const { x, y } = this.#trail.velocity;
    if (press.role === 'handling') this.#listener.lift(this.#place, meant && press.moved ? new Vector2(x, y) : null);
    else if (press.role === 'undecided' && meant && !second) this.#listener.tap(this.#place);
    if (press.moved) this.#second = null;
  }
}
