import { Mesh, PlaneGeometry, ShaderMaterial, type IUniform, type Vector2, type Vector4 } from 'three';
import { FLAT, KEEPING_IN, PLACING, type WarpUniforms } from './warp-material.ts';

// A handle that is past the viewport's edge is marked at the edge, so that it is never lost.
const vertexShader = /* glsl */ `
  ${PLACING}
  uniform vec2 at;
  varying vec2 offset;
  void main() {
    offset = position.xy;
    float radius = max(12.0, 0.06 * min(area.z, area.w));
    gl_Position = inWindow(vec3(clamp(at, 0.0, 1.0) + offset * radius / area.zw, 1.0));
  }
`;

// A ring and hairs that leave the very point clear, edged in black to show on any card.
const fragmentShader = /* glsl */ `
  ${KEEPING_IN}
  varying vec2 offset;
  void main() {
    float pixel = fwidth(offset.x);
    float reach = length(offset);
    float ring = abs(reach - 0.72) - 0.05;
    float hairs = max(min(abs(offset.x), abs(offset.y)), abs(reach - 0.5) - 0.25);
    float pixelsOut = min(ring, hairs) / pixel;
    if (isOutside()) discard;
    vec3 marigold = vec3(1.0, 0.776, 0.361);
    gl_FragColor = vec4(marigold * clamp(1.5 - pixelsOut, 0.0, 1.0), clamp(3.0 - pixelsOut, 0.0, 1.0));
  }
`;

/** Marks the place that the operator is moving. It is not warped or blended, so it shows at a picture's very edge. */
export function createHandleMark(
  { windowSize, mirrored }: WarpUniforms,
  area: IUniform<Vector4>,
  at: IUniform<Vector2>,
): Mesh<PlaneGeometry, ShaderMaterial> {
  const uniforms = { windowSize, mirrored, area, at };
  const material = new ShaderMaterial({ ...FLAT, vertexShader, fragmentShader, uniforms, transparent: true });
  return new Mesh(new PlaneGeometry(2, 2), material);
}
