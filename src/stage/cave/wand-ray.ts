import { Color, CylinderGeometry, Float32BufferAttribute, Group, Mesh, MeshBasicMaterial } from 'three';
import { SphereGeometry, Vector3 } from 'three';
import { ramp } from '../../contracts/maths.ts';

const COLOURS = { idle: '#2fd9cb', onTarget: '#ffc65c' };
/** Radians, as seen from the head: each part is as wide as that at its own distance, so it never thins to nothing. */
const RADII = { beam: 0.003, dot: 0.009 };
const RINGS = 8;
const UP = new Vector3(0, 1, 0);
const _along = new Vector3();

/** A line from the wand to what it points at, with a dot there. It fades in, so the real wand need not line up with it. */
export class WandRay {
  readonly root = Object.assign(new Group(), { name: 'wand', visible: false });
  readonly #colour = new Color();
  readonly #beam: Mesh;
  readonly #dot: Mesh;

  constructor() {
    const cone = new CylinderGeometry(1, 0.3, 1, 8, RINGS, true).translate(0, 0.5, 0);
    const { position } = cone.attributes;
    const tints = Array.from({ length: position.count }, (_, i) => [1, 1, 1, 0.75 * ramp(position.getY(i), 0, 0.5)]);
    cone.setAttribute('color', new Float32BufferAttribute(tints.flat(), 4));
    const finish = { toneMapped: false, fog: false, transparent: true, depthWrite: false };
    const [beam, dot] = [new MeshBasicMaterial({ ...finish, vertexColors: true }), new MeshBasicMaterial(finish)];
    beam.color = dot.color = this.#colour;
    [this.#beam, this.#dot] = [new Mesh(cone, beam), new Mesh(new SphereGeometry(1, 12, 8), dot)];
    this.root.add(this.#beam, this.#dot);
  }

  /** All in the scene. */
  show(ray: { from: Vector3; to: Vector3; isOnTarget: boolean } | null, head: Vector3): void {
    const length = ray ? _along.subVectors(ray.to, ray.from).length() : 0;
    this.root.visible = length > 0;
    if (!ray || length === 0) return;
    const distance = ray.to.distanceTo(head);
    this.#colour.set(ray.isOnTarget ? COLOURS.onTarget : COLOURS.idle);
    this.#beam.position.copy(ray.from);
    this.#beam.quaternion.setFromUnitVectors(UP, _along.normalize());
    this.#beam.scale.set(RADII.beam * distance, length, RADII.beam * distance);
    this.#dot.position.copy(ray.to);
    this.#dot.scale.setScalar(RADII.dot * distance);
  }
}
