import { Vector2, Vector3, type Object3D, type PerspectiveCamera } from 'three';
import { clamp, lagShare, RADIANS_PER_DEGREE } from '../contracts/maths.ts';
import type { Ground } from './ground.ts';
import { listenToKeys, type HeldKey, type Keyboard } from './keyboard.ts';
import { Pointer } from './pointer.ts';
import type { Hand, Presence, Stance } from './presence.ts';
import { listenToThumbPad } from './thumb-pad.ts';

/** Metres and radians a second. */
const WALK_SPEED = 1.5;
const RUN_SPEED = 3.2;
const CROUCHED_SPEED = 0.8;
const TURN_SPEED = 1.6;
const CROUCHED_EYE_HEIGHT = 0.85;
const STEEPEST_LOOK = 80 * RADIANS_PER_DEGREE;
const ARM_LENGTH = 1.2;
/** A mouse crosses the screen far faster than an arm could, which creatures would take for a blow. */
const FASTEST_HAND = 3;
const WAVE_SECONDS = 1.8;
const WAVE_HERTZ = 2;
/** Time constants, in seconds. */
const PACE_LAG = 0.1;
const HEIGHT_LAG = 0.14;
/** After a longer gap between frames, the visitor has not been walking all the while. */
const LONGEST_FRAME = 0.25;

export interface FlatScreenOptions {
  canvas: HTMLElement;
  thumbPad: HTMLElement;
  /** The camera's parent. Both are moved from here. */
  room: Object3D;
  camera: PerspectiveCamera;
  ground: Ground;
  stance: Stance;
  eyeHeight: number;
  /** Radians above the horizon. */
  pitch: number;
  onClap: () => void;
}

/** A visitor with a mouse and keys, or with a touch screen. */
export class FlatScreen {
  /** Where to mark the hand on the picture while no cursor does, from −1 to 1 with y up. */
  handMark: Vector2 | null = null;

  readonly #options: FlatScreenOptions;
  readonly #keys: Keyboard;
  readonly #pointer: Pointer;
  readonly #pad: Vector2;
  readonly #feet = new Vector3();
  /** To the right and forward. */
  readonly #velocity = new Vector2();
  #heading = 0;
  #pitch: number;
  #eyeY = 0;
  /** From the head, in world axes. */
  #arm: Vector3 | null = null;
  #waveLeft = 0;
  #readAt: number | null = null;

  constructor(options: FlatScreenOptions) {
    this.#options = options;
    this.#keys = listenToKeys({ onClap: options.onClap, onWave: () => this.wave() });
    this.#pointer = new Pointer(options.canvas);
    this.#pad = listenToThumbPad(options.thumbPad);
    this.#pitch = options.pitch;
    this.place(options.stance);
  }

  get stance(): Stance {
    return { feet: this.#feet, heading: this.#heading };
  }

  /** Puts the visitor somewhere without travelling there. */
  place({ feet, heading }: Stance, pitch = this.#pitch): void {
    this.#feet.copy(feet);
    this.#heading = heading;
    this.#pitch = pitch;
    this.#eyeY = feet.y + this.#options.eyeHeight;
    this.#velocity.set(0, 0);
    this.#arm = this.#readAt = null;
    this.#waveLeft = 0;
  }

  wave(): void {
    if (this.#waveLeft <= 0) this.#waveLeft = WAVE_SECONDS;
  }

  read(seconds: number): Presence {
    const jumped = this.#readAt === null;
    const dt = clamp(seconds - (this.#readAt ?? seconds), 0, LONGEST_FRAME);
    this.#readAt = seconds;
    const { drag, hand } = this.#pointer.read(dt);
    this.#look(drag, dt);
    this.#walk(dt);
    const head = this.#placeCamera();
    return { head, left: null, right: this.#reach(head, hand, dt), jumped, aim: null };
  }

  #axis(positive: HeldKey, negative: HeldKey): number {
    return Number(this.#keys.isHeld(positive)) - Number(this.#keys.isHeld(negative));
  }

  /** Dragging takes hold of the scene, so what is under the pointer stays about there. */
  #look(drag: Vector2, dt: number): void {
    const { fov, aspect } = this.#options.camera;
    const halfHeight = Math.tan((fov * RADIANS_PER_DEGREE) / 2);
    this.#heading += drag.x * halfHeight * aspect + this.#axis('turnLeft', 'turnRight') * TURN_SPEED * dt;
    this.#pitch = clamp(this.#pitch - drag.y * halfHeight, -STEEPEST_LOOK, STEEPEST_LOOK);
  }

  #walk(dt: number): void {
    const crouched = this.#keys.isHeld('crouch');
    const speed = crouched ? CROUCHED_SPEED : this.#keys.isHeld('run') ? RUN_SPEED : WALK_SPEED;
    const wish = new Vector2(this.#axis('right', 'left'), this.#axis('forward', 'back')).add(this.#pad);
    this.#velocity.lerp(wish.clampLength(0, 1).multiplyScalar(speed), lagShare(dt, PACE_LAG));
    if (wish.length() === 0 && this.#velocity.length() < 0.01) this.#velocity.set(0, 0);

    const { x: right, y: forward } = this.#velocity;
    const [sin, cos] = [Math.sin(this.#heading), Math.cos(this.#heading)];
    this.#options.ground.walk(this.#feet, (forward * sin - right * cos) * dt, (forward * cos + right * sin) * dt);
    const eyeHeight = Math.min(this.#options.eyeHeight, crouched ? CROUCHED_EYE_HEIGHT : Infinity);
    this.#eyeY += (this.#feet.y + eyeHeight - this.#eyeY) * lagShare(dt, HEIGHT_LAG);
  }

  /** Gives the head's position. */
  #placeCamera(): Vector3 {
    const { room, camera } = this.#options;
    room.position.copy(this.#feet);
    // A camera looks along its own −z.
    room.rotation.set(0, this.#heading + Math.PI, 0);
    camera.position.set(0, this.#eyeY - this.#feet.y, 0);
    camera.rotation.set(this.#pitch, 0, 0);
    room.updateMatrixWorld();
    return this.#feet.clone().setY(this.#eyeY);
  }

  #reach(head: Vector3, pointed: Vector2 | null, dt: number): Hand | null {
    const waved = this.#wavePlace(dt);
    const place = waved ?? pointed;
    this.handMark = waved ?? (this.#pointer.touching ? pointed : null);
    if (!place) return (this.#arm = null);
    const wanted = new Vector3(place.x, place.y, 0).unproject(this.#options.camera).sub(head).setLength(ARM_LENGTH);
    this.#arm ??= wanted.clone();
    this.#arm.add(wanted.sub(this.#arm).clampLength(0, FASTEST_HAND * dt));
    return { kind: 'pointer', position: head.clone().add(this.#arm) };
  }

  #wavePlace(dt: number): Vector2 | null {
    if (this.#waveLeft <= 0) return null;
    const swing = Math.sin(2 * Math.PI * WAVE_HERTZ * (WAVE_SECONDS - this.#waveLeft));
    this.#waveLeft -= dt;
    // The same swing in metres on a screen of any shape.
    const [scaleX, , , , , scaleY] = this.#options.camera.projectionMatrix.elements;
    return new Vector2((0.2 + 0.14 * swing) * scaleX, (0.1 - 0.02 * swing ** 2) * scaleY);
  }
}
