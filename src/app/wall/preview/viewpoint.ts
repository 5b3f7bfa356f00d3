import { Euler, PerspectiveCamera, Plane, Quaternion, Raycaster, Sphere, Vector2, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { eyeDistance } from '../../../cave/projection.ts';
import type { Pose } from '../../../cave/tracking.ts';
import { clamp, RADIANS_PER_DEGREE } from '../../../contracts/maths.ts';
import type { RoomShape } from './room-shape.ts';

const DEGREES = { outside: 32, eye: 68 };
/** Where the outside is first seen from: behind the visitor and above, with both side walls in view. */
const OPENING = new Vector3(0.1, 0.42, 1).normalize();
/** Metres: how near to a wall a dragged head may come, how far out of the room it may go, and one press of a key. */
const [CLEARANCE, STRAY, STRIDE] = [0.15, 1.5, 0.05];
const KEYS: Partial<Record<string, [right: number, ahead: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

/** Calls `onMove` for each move of a pointer that went down on the element, with the event before. */
function onDrag(element: HTMLElement, onMove: (event: PointerEvent, before: PointerEvent) => void): void {
  let before: PointerEvent | null = null;
  element.addEventListener('pointerdown', (event) => element.setPointerCapture((before = event).pointerId));
  element.addEventListener('lostpointercapture', () => (before = null));
  element.addEventListener('pointermove', (event) => {
    if (before?.pointerId !== event.pointerId) return;
    onMove(event, before);
    before = event;
  });
}

/** Where the preview looks from, and where its head is. Moving that head changes this tab alone. */
export class Viewpoint {
  /** Whether the room is seen from the head. */
  isInside = false;
  /** Where the head has been put; null while it follows the host's. */
  placed: Vector3 | null = null;

  readonly #surface: HTMLElement;
  readonly #onChange: () => void;
  readonly #outside = new PerspectiveCamera(DEGREES.outside, 1, 0.1, 500);
  readonly #inside = new PerspectiveCamera(DEGREES.eye, 1, 0.02, 500);
  readonly #orbit: OrbitControls;
  /** Laid over the head's own turn, by dragging in the view from it. */
  readonly #look = new Euler(-0.2, 0, 0, 'YXZ');
  readonly #head = new Vector3();
  #shape: RoomShape | null = null;
  #isTurned = false;

  constructor(surface: HTMLElement, handle: HTMLElement, onChange: () => void) {
    this.#surface = surface;
    this.#onChange = onChange;
    this.#orbit = Object.assign(new OrbitControls(this.#outside, surface), { maxPolarAngle: Math.PI / 2 });
    this.#orbit.addEventListener('change', onChange);
    this.#orbit.addEventListener('start', () => (this.#isTurned = true));
    onDrag(surface, ({ clientX, clientY }, before) => {
      if (!this.isInside) return;
      const perPixel = (DEGREES.eye * RADIANS_PER_DEGREE) / surface.clientHeight;
      this.#look.y += (clientX - before.clientX) * perPixel;
      this.#look.x = clamp(this.#look.x + (clientY - before.clientY) * perPixel, -1.5, 1.5);
      onChange();
    });
    onDrag(handle, (event) => this.#dragHead(event));
    addEventListener('keydown', (event) => this.#stepHead(event));
  }

  get camera(): PerspectiveCamera {
    return this.isInside ? this.#inside : this.#outside;
  }

  look(isInside: boolean): void {
    this.isInside = isInside;
    this.#orbit.enabled = !isInside;
    this.#onChange();
  }

  raiseHead(aboveFloor: number): void {
    this.#place(this.#head.clone().setY((this.#shape?.floorY ?? 0) + aboveFloor));
  }

  letGo(): void {
    this.placed = null;
    this.#onChange();
  }

  /** Aims the camera for a frame, and gives the head to draw from. */
  update(shape: RoomShape, tracked: Pose, aspect: number): Pose {
    const head: Pose = this.placed ? { position: this.placed.toArray(), rotation: [0, 0, 0, 1] } : tracked;
    const isReshaped = shape !== this.#shape || aspect !== this.#outside.aspect;
    this.#shape = shape;
    this.#inside.position.copy(this.#head.fromArray(head.position));
    this.#inside.quaternion.setFromEuler(this.#look).multiply(new Quaternion(...head.rotation));
    for (const camera of [this.#outside, this.#inside]) Object.assign(camera, { aspect }).updateProjectionMatrix();
    if (isReshaped && !this.#isTurned) this.#frame(shape);
    this.camera.updateMatrixWorld();
    return head;
  }

  #frame({ bounds }: RoomShape): void {
    const { center, radius } = bounds.getBoundingSphere(new Sphere());
    const half = Math.tan((DEGREES.outside / 2) * RADIANS_PER_DEGREE) * Math.min(1, this.#outside.aspect);
    const distance = (1.04 * radius) / half;
    this.#orbit.target.copy(center).y -= 0.08 * radius;
    this.#outside.position.copy(this.#orbit.target).addScaledVector(OPENING, distance);
    Object.assign(this.#orbit, { minDistance: radius / 2, maxDistance: 4 * distance }).update();
  }

  #dragHead({ clientX, clientY }: PointerEvent): void {
    const { left, top, width, height } = this.#surface.getBoundingClientRect();
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height),
      this.camera,
    );
    const hit = caster.ray.intersectPlane(new Plane(new Vector3(0, 1, 0), -this.#head.y), new Vector3());
    if (hit) this.#place(hit);
  }

  #stepHead(event: KeyboardEvent): void {
    const key = KEYS[event.key];
    if (!key || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    const { x, z } = new Vector3().setFromMatrixColumn(this.camera.matrixWorld, 0).setY(0).setLength(STRIDE);
    this.#place(this.#head.clone().add({ x: key[0] * x + key[1] * z, y: 0, z: key[0] * z - key[1] * x }));
  }

  #place(wanted: Vector3): void {
    if (!this.#shape) return;
    this.#shape.bounds.clone().expandByScalar(STRAY).clampPoint(wanted, wanted);
    for (const { frame } of this.#shape.walls) {
      const lacking = CLEARANCE - eyeDistance(frame, wanted.toArray());
      if (lacking > 0) wanted.addScaledVector(new Vector3(...frame.normal), lacking);
    }
    this.placed = wanted;
    this.#head.copy(wanted);
    this.#onChange();
  }
}
