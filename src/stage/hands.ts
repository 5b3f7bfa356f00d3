import {
  CapsuleGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  MeshStandardMaterial,
  Quaternion,
  SphereGeometry,
  TorusGeometry,
  Vector3,
  type BufferGeometry,
  type Material,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { JOINT_COUNT, type Hand } from '../devices/presence.ts';

const IVORY = '#f3e3c8';
const MARIGOLD = '#f5a524';
const TURQUOISE = '#1fb5ad';
const MAGENTA = '#d6337f';

/** Each finger's first joint, at the heel of the hand. The wrist is joint 0. */
const FINGER_ROOTS = [1, 5, 10, 15, 20];
const FINGER_TIPS = [4, 9, 14, 19, 24];
/** Every joint hangs from the one before it, and a few more limbs fill out the palm. */
const LIMBS = [
  ...Array.from({ length: JOINT_COUNT - 1 }, (_, i) => [FINGER_ROOTS.includes(i + 1) ? 0 : i, i + 1]),
  ...[6, 11, 16].flatMap((knuckle) => [
    [knuckle, knuckle + 5],
    [knuckle, knuckle + 4],
  ]),
  [2, 6],
];
const UP = new Vector3(0, 1, 0);

function painted(geometry: BufferGeometry, colour: string): BufferGeometry {
  const rgb = new Color(colour).toArray();
  const colours = Array.from({ length: geometry.attributes.position.count }, () => rgb).flat();
  return geometry.setAttribute('color', new Float32BufferAttribute(colours, 3));
}

/** A turned and painted handle, in grip space, where −z runs out of the fist past the thumb. */
function controllerGeometry(): BufferGeometry {
  const band = (z: number, radius: number, colour: string): BufferGeometry =>
    painted(new TorusGeometry(radius, 0.0035, 6, 20).translate(0, 0, z), colour);
  return mergeGeometries([
    painted(new CapsuleGeometry(0.016, 0.08, 6, 16).rotateX(Math.PI / 2), IVORY),
    painted(new SphereGeometry(0.026, 20, 12).rotateX(Math.PI / 2).translate(0, 0, -0.062), MARIGOLD),
    band(-0.062, 0.0245, MAGENTA),
    band(-0.036, 0.016, TURQUOISE),
    band(0.036, 0.015, TURQUOISE),
  ]);
}

function instances(geometry: BufferGeometry, material: Material, capacity: number): InstancedMesh {
  const mesh = new InstancedMesh(geometry, material, capacity);
  mesh.frustumCulled = false;
  return mesh;
}

const _matrix = new Matrix4();
const _turn = new Quaternion();
const _along = new Vector3();
const _scale = new Vector3();

/** The visitor's own hands, as jointed wooden ones, and their controllers. Three draw calls at most. */
export class Hands {
  readonly root = new Group();
  readonly #controllers: InstancedMesh;
  readonly #joints: InstancedMesh;
  readonly #limbs: InstancedMesh;

  constructor() {
    // A little light of their own keeps them readable in a dark corner.
    const finish = { roughness: 0.55, emissive: '#3a2a1c' };
    const controller = new MeshStandardMaterial({ ...finish, vertexColors: true });
    const wood = new MeshStandardMaterial(finish);
    this.#controllers = instances(controllerGeometry(), controller, 2);
    this.#joints = instances(new SphereGeometry(1, 12, 8), wood, 2 * JOINT_COUNT);
    this.#limbs = instances(new CylinderGeometry(1, 1, 1, 12, 1, true).translate(0, 0.5, 0), wood, 2 * LIMBS.length);
    for (let i = 0; i < this.#limbs.count; i++) this.#limbs.setColorAt(i, new Color(IVORY));
    for (let i = 0; i < this.#joints.count; i++)
      this.#joints.setColorAt(i, new Color(FINGER_TIPS.includes(i % JOINT_COUNT) ? MARIGOLD : IVORY));
    this.root.add(this.#controllers, this.#joints, this.#limbs);
    this.root.name = 'hands';
    this.show([]);
  }

  show(hands: readonly (Hand | null)[]): void {
    const meshes = [this.#controllers, this.#joints, this.#limbs];
    for (const mesh of meshes) mesh.count = 0;
    for (const hand of hands) {
      if (hand?.kind === 'controller') this.#controllers.setMatrixAt(this.#controllers.count++, hand.grip);
      if (hand?.kind === 'tracked') this.#addTracked(hand.joints, hand.radii);
    }
    for (const mesh of meshes) {
      mesh.visible = mesh.count > 0;
      mesh.instanceMatrix.needsUpdate = true;
    }
  }

  #addTracked(joints: Vector3[], radii: Float32Array): void {
    joints.forEach((joint, index) => {
      _matrix.compose(joint, _turn.identity(), _scale.setScalar(radii[index]));
      this.#joints.setMatrixAt(this.#joints.count++, _matrix);
    });
    for (const [from, to] of LIMBS) {
      const radius = Math.min(radii[from], radii[to]);
      _scale.set(radius, _along.subVectors(joints[to], joints[from]).length(), radius);
      _matrix.compose(joints[from], _turn.setFromUnitVectors(UP, _along.normalize()), _scale);
      this.#limbs.setMatrixAt(this.#limbs.count++, _matrix);
    }
  }
}
