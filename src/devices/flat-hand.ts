import { Ray, Vector2, Vector3, type PerspectiveCamera } from 'three';
import { clamp, RADIANS_PER_DEGREE } from '../contracts/maths.ts';
import type { ThingDefinition } from '../contracts/things.ts';
import { FlatArm } from './flat-arm.ts';
import { carryPoint, easyTarget, flickTarget, lobTarget, offerPoint } from './flat-carry.ts';
import type { Handling } from './handling.ts';
import { lob } from './lob.ts';
import type { PointerListener, PointerReading } from './pointer.ts';
import { isFood, passBy, type Pass, type Prop, type Surroundings } from './surroundings.ts';

/** Metres from the head. A creature's feet must fit in the picture, so it is longer than an arm. */
export const STROKING_REACH = 2.2;
const ARM_LENGTH = 1.2;
/** A hand that is only held out stays this far off a hide, and one that strokes goes this deep into it. */
const HOVER_GAP = 0.1;
const STROKE_DEPTH = 0.3;
/** Metres by which a pointer may miss a creature: to begin on it, and to stay on it. */
const ANIMAL_SLACK = 0.06;
const STROKE_SLACK = 0.35;
/** Radians by which each way of pointing may miss a prop. */
const SLACK = { mouse: 1.5 * RADIANS_PER_DEGREE, touch: 4 * RADIANS_PER_DEGREE, keys: 8 * RADIANS_PER_DEGREE };
/** Metres a second. */
const FASTEST_EMPTY = 3;
const FASTEST_CARRYING = 8;
const WAVE_SECONDS = 1.8;
const WAVE_HERTZ = 2;
const CARESS_SECONDS = 2.5;
/** An offer stays put until the pointer turns this far. One that followed the muzzle would never be reached. */
const OFFER_SLACK = 4 * RADIANS_PER_DEGREE;
/** Where a thing is carried while no pointer says: low, and clear of the buttons. */
const REST = new Vector2(0.12, -0.3);
const MIDDLE = new Vector2(0, 0);

export type Cursor = 'look' | 'take' | 'work' | 'stroke' | 'carry';
type Target = { prop: Prop; pass?: undefined } | { pass: Pass; prop?: undefined };

/** A flat screen's one hand: it is held out, waves, strokes, shoves, and takes, offers and throws things. */
export class FlatHand implements PointerListener {
  cursor: Cursor = 'look';
  /** What a press would take or work. */
  target: Prop | null = null;
  /** Where on the picture it moves by itself, with no pointer to show it. */
  ownPlace: Vector2 | null = null;
  /** The keys aim, from when one turns the view until the pointer moves. */
  byKeys = false;

  readonly #camera: PerspectiveCamera;
  readonly #surroundings: Surroundings;
  readonly #handling: Handling;
  readonly #arm: FlatArm;
  #pointed: Vector2 | null = null;
  #byTouch = false;
  #waveLeft = 0;
  /** `secondsLeft` is for a stroke that a key began, which runs by itself. */
  #stroking: { id: string; begun: boolean; secondsLeft: number | null } | null = null;
  #offer: { point: Vector3; ray: Ray } | null = null;
  /** A thrown thing leaves from the hand, which must stay for the frame that tells of the throw. */
  #lingering = false;

  constructor(camera: PerspectiveCamera, surroundings: Surroundings, handling: Handling) {
    this.#camera = camera;
    this.#surroundings = surroundings;
    this.#handling = handling;
    this.#arm = new FlatArm(surroundings);
  }

  get #held(): ThingDefinition | null {
    return this.#handling.heldIn('right');
  }

  /** For when the visitor is put somewhere else. What it holds comes along. */
  lower(): void {
    this.#arm.position = this.#stroking = this.#offer = null;
    this.#waveLeft = 0;
  }

  wave(): void {
    if (this.#waveLeft <= 0) this.#waveLeft = WAVE_SECONDS;
  }

  press(place: Vector2, byTouch: boolean): boolean {
    [this.#byTouch, this.byKeys] = [byTouch, false];
    const [ray, held, hand] = [this.#rayThrough(place), this.#held, this.#arm.position];
    // Under a mouse the thing is always at the pointer, and dragging must still look around.
    if (held) return byTouch && hand !== null && ray.distanceToPoint(hand) < held.radius + SLACK.touch;
    return this.#use(this.#pick(ray), null);
  }

  lift(place: Vector2, flick: Vector2 | null): void {
    this.#stroking = null;
    if (!flick || !this.#held) return;
    const ray = this.#rayThrough(place);
    this.#part(ray, flickTarget(this.#camera, flick, this.#surroundings.ground) ?? this.#lobTarget(ray));
  }

  tap(place: Vector2): void {
    const ray = this.#rayThrough(place);
    this.#part(ray, this.#lobTarget(ray));
  }

  /** With no places, it is whichever creature the keys aim at. */
  shove(places: Vector2[] = []): void {
    const passes = places.map((place) => this.#reachable(this.#rayThrough(place)));
    const pass = places.length > 0 ? passes.find(Boolean) : (this.#pickPointed()?.pass ?? this.#animalAhead());
    if (!pass) return;
    this.#stroking = null;
    this.#handling.shove(pass.animal.id);
  }

  /** The key that takes, works, strokes, offers or throws: at the cursor if it is on something, else straight ahead. */
  act(): void {
    if (!this.#pointed) this.byKeys = true;
    if (!this.#held) return void this.#use(this.#pickPointed() ?? this.#pickAhead(), CARESS_SECONDS);
    const ray = this.#rayThrough(MIDDLE);
    this.#part(this.#rayToAnimalAhead() ?? ray, easyTarget(ray, this.#surroundings.ground));
  }

  /** Call once a frame, after the camera has moved. Gives the hand's position, or null while it is lowered. */
  read({ place, lively }: PointerReading, dt: number): Vector3 | null {
    if (place && !this.#pointed?.equals(place)) this.byKeys = false;
    this.#pointed = place;
    const held = this.#held;
    const target = held || this.#stroking ? null : (this.#pickPointed() ?? (this.byKeys ? this.#pickAhead() : null));
    this.target = target?.prop ?? null;
    const hovered = target?.prop ? (target.prop.thing.loose ? 'take' : 'work') : target ? 'stroke' : 'look';
    this.cursor = held ? 'carry' : this.#stroking ? 'stroke' : hovered;
    this.ownPlace = this.#wavePlace(dt);
    if (!held) this.#offer = null;

    if (this.#lingering) {
      this.#lingering = false;
      return this.#arm.position;
    }
    const shown = this.ownPlace ?? (lively ? place : null);
    const wanted = held ? this.#carry(held) : this.#stroking ? this.#stroke(dt) : shown && this.#holdOut(shown);
    if (!wanted) return (this.#arm.position = null);
    return this.#arm.follow(wanted, this.#rayThrough(MIDDLE).origin, held ? FASTEST_CARRYING : FASTEST_EMPTY, dt);
  }

  #rayThrough({ x, y }: Vector2): Ray {
    const origin = new Vector3().setFromMatrixPosition(this.#camera.matrixWorld);
    return new Ray(origin, new Vector3(x, y, 0).unproject(this.#camera).sub(origin).normalize());
  }

  #lobTarget(ray: Ray): Vector3 {
    return lobTarget(ray, this.#surroundings.ground);
  }

  #reachable(ray: Ray): Pass | null {
    const pass = this.#surroundings.animalAlong(ray, ANIMAL_SLACK);
    return pass && pass.onHide.distanceTo(ray.origin) < STROKING_REACH ? pass : null;
  }

  #pick(ray: Ray): Target | null {
    const prop = this.#surroundings.propAlong(ray, this.#byTouch ? SLACK.touch : SLACK.mouse);
    const pass = this.#reachable(ray);
    // What a creature has in its mouth is about as near as its hide, and comes first.
    const behind =
      prop && pass && !prop.holder && prop.position.distanceTo(ray.origin) > pass.onSpine.distanceTo(ray.origin);
    return prop && !behind ? { prop } : pass && { pass };
  }

  #pickPointed(): Target | null {
    return this.#pointed && this.#pick(this.#rayThrough(this.#pointed));
  }

  #pickAhead(): Target | null {
    const ray = this.#rayThrough(MIDDLE);
    const [prop, pass] = [this.#surroundings.propAhead(ray, SLACK.keys), this.#animalAhead()];
    const behind = prop && pass && prop.position.distanceTo(ray.origin) > pass.onSpine.distanceTo(ray.origin);
    return prop && !behind ? { prop } : pass && { pass };
  }

  #animalAhead(): Pass | null {
    const ray = this.#rayToAnimalAhead();
    return ray && this.#reachable(ray);
  }

  /** To the chest of the nearest creature that is straight ahead, at whatever height. */
  #rayToAnimalAhead(): Ray | null {
    const { origin, direction } = this.#rayThrough(MIDDLE);
    const [line] = this.#surroundings.animals
      .map(({ hide }) => new Vector3(...hide.spine[1]).sub(origin))
      .filter((each) => each.clone().setY(0).angleTo(direction.setY(0)) < 2 * SLACK.keys)
      .sort((a, b) => a.length() - b.length());
    return line ? new Ray(origin, line.normalize()) : null;
  }

  #use(target: Target | null, strokeSeconds: number | null): boolean {
    if (!target) return false;
    this.lower();
    if (target.pass) this.#stroking = { id: target.pass.animal.id, begun: false, secondsLeft: strokeSeconds };
    else this.#handling.use('right', target.prop.thing);
    // The hand starts where the thing lies, so that it is seen to come to the visitor.
    if (target.prop?.thing.loose) this.#arm.follow(target.prop.position, this.#rayThrough(MIDDLE).origin, 0, 0);
    return true;
  }

  /** Offers food to a creature on the ray. Anything else is thrown to `landing`. */
  #part(ray: Ray, landing: Vector3): void {
    const [held, hand] = [this.#held, this.#arm.position];
    if (!held || !hand) return;
    if (this.#offerAlong(ray, held, true)) return;
    this.#handling.release('right', lob(hand, landing));
    this.#lingering = true;
  }

  #offerAlong(ray: Ray, held: ThingDefinition, pinned: boolean): boolean {
    const pass = isFood(held) ? this.#surroundings.animalAlong(ray, STROKE_SLACK / 2) : null;
    // A pinned offer is remembered by the ray that will be carried along, which a tap or a key does not move.
    const along = pinned ? this.#rayThrough(this.#byTouch || this.byKeys ? REST : (this.#pointed ?? REST)) : ray;
    this.#offer = pass && { point: offerPoint(ray.origin, pass.animal), ray: along };
    return pass !== null;
  }

  #carry(held: ThingDefinition): Vector3 {
    const pointed = this.byKeys ? null : this.#pointed;
    const ray = this.#rayThrough(this.ownPlace ?? pointed ?? REST);
    const before = this.#offer?.ray;
    const steady =
      before && before.direction.angleTo(ray.direction) < OFFER_SLACK && before.origin.distanceTo(ray.origin) < 0.2;
    if (!steady) this.#offer = null;
    if (!steady && pointed) this.#offerAlong(ray, held, false);
    return this.#offer?.point ?? carryPoint(ray, held.radius, this.#surroundings.ground);
  }

  #stroke(dt: number): Vector3 | null {
    const stroking = this.#stroking;
    const animal = this.#surroundings.animals.find(({ id }) => id === stroking?.id);
    if (!stroking || !animal) return null;
    // The hand is lowered for one frame, so that it is laid on the hide and does not fly into it.
    if (!stroking.begun) {
      stroking.begun = true;
      return null;
    }
    const ray = this.#rayThrough(this.#pointed ?? MIDDLE);
    if (stroking.secondsLeft !== null) {
      const [rump, chest] = animal.hide.spine.map((point) => new Vector3(...point));
      const back = chest.lerp(rump, 0.3 + 0.3 * Math.sin(4 * (stroking.secondsLeft -= dt)));
      ray.lookAt(back);
      const { x, y } = back.project(this.#camera);
      this.ownPlace = new Vector2(clamp(x, -1), clamp(y, -1));
      if (stroking.secondsLeft <= 0) this.#stroking = null;
    }
    const { miss, onHide, onSpine } = passBy(ray, animal);
    const inReach = miss < STROKE_SLACK && onHide.distanceTo(ray.origin) < STROKING_REACH + STROKE_SLACK;
    return inReach ? onHide.lerp(onSpine, STROKE_DEPTH) : null;
  }

  #holdOut(place: Vector2): Vector3 {
    const ray = this.#rayThrough(place);
    const point = ray.at(ARM_LENGTH, new Vector3());
    for (let out = ARM_LENGTH; out > 2 * HOVER_GAP && this.#surroundings.gapAt(point) < HOVER_GAP; out -= HOVER_GAP / 2)
      ray.at(out, point);
    return point;
  }

  #wavePlace(dt: number): Vector2 | null {
    if (this.#waveLeft <= 0) return null;
    const swing = Math.sin(2 * Math.PI * WAVE_HERTZ * (WAVE_SECONDS - this.#waveLeft));
    this.#waveLeft -= dt;
    // The same swing in metres on a screen of any shape, and at the height of the head wherever that looks.
    const [scaleX, , , , , scaleY] = this.#camera.projectionMatrix.elements;
    const level = clamp(-Math.tan(this.#camera.rotation.x), -0.4, 0.4);
    return new Vector2((0.2 + 0.14 * swing) * scaleX, (level - 0.02 * swing ** 2) * scaleY);
  }
}
