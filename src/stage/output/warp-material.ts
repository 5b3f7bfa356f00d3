import { DoubleSide, Matrix3, ShaderMaterial, Vector4, type IUniform, type Texture } from 'three';
import { MAX_SPILLS } from '../../cave/black-level.ts';
import { PICTURE_GAMMA } from './eye-target.ts';

/** Puts a place in a viewport, with its divisor, into an area of the window. */
export const PLACING = /* glsl */ `
  uniform vec4 area;
  uniform vec2 windowSize;
  uniform bool mirrored;
  vec4 inWindow(vec3 place) {
    if (mirrored) place.x = place.z - place.x;
    vec2 pixel = area.xy * place.z + area.zw * place.xy;
    return vec4(2.0 * pixel / windowSize - place.z, 0.0, place.z);
  }
`;

/** A picture that is pinned past its viewport's edge must not reach the next projector. */
export const KEEPING_IN = /* glsl */ `
  uniform vec4 area;
  bool isOutside() {
    return any(lessThan(gl_FragCoord.xy, area.xy)) || any(greaterThan(gl_FragCoord.xy, area.xy + area.zw));
  }
`;

// The divisor goes in w, so the GPU's own perspective correction makes the homography exact between the nodes.
const vertexShader = /* glsl */ `
  ${PLACING}
  uniform mat3 pin;
  uniform float marginPixels;
  varying vec2 onWall;
  varying float brightness;
  void main() {
    vec2 margin = (2.0 * uv - 1.0) * marginPixels / area.zw;
    onWall = uv + margin;
    brightness = position.z;
    gl_Position = inWindow(pin * vec3(position.xy + margin, 1.0));
  }
`;

const fragmentShader = /* glsl */ `
  ${KEEPING_IN}
  uniform vec2 windowSize;
  uniform sampler2D first, second;
  uniform vec4 blendWidths;
  uniform float curve, gamma, black, blackFloor;
  uniform int spillCount;
  uniform float spillBlacks[${MAX_SPILLS}];
  uniform vec3 spillEdges[${4 * MAX_SPILLS}];
  varying vec2 onWall;
  varying float brightness;

  vec3 picture() {
    vec3 one = texture2D(first, onWall).rgb;
    #if defined(ANAGLYPH)
      return vec3(one.r, texture2D(second, onWall).gb);
    #elif defined(INTERLEAVE)
      // A screen's lines are counted from its top.
      vec2 pixel = floor(vec2(gl_FragCoord.x, windowSize.y - gl_FragCoord.y));
      return mix(one, texture2D(second, onWall).rgb, mod(dot(pixel, INTERLEAVE), 2.0));
    #else
      return one;
    #endif
  }

  // Each ramp and its neighbour's add up to 1.
  float blend(vec4 fromEdges) {
    vec4 s = clamp(fromEdges / max(blendWidths, 1e-6), 0.0, 1.0);
    vec4 foot = 0.5 * pow(max(2.0 * min(s, 1.0 - s), 1e-9), vec4(curve));
    vec4 ramps = mix(mix(foot, 1.0 - foot, step(0.5, s)), vec4(1.0), equal(blendWidths, vec4(0.0)));
    return ramps.x * ramps.y * ramps.z * ramps.w;
  }

  // The share of this pixel that is inside four edges.
  float cover(vec4 inside, vec4 perPixel) {
    vec4 shares = clamp(inside / max(perPixel, 1e-7) + 0.5, 0.0, 1.0);
    return shares.x * shares.y * shares.z * shares.w;
  }

  void main() {
    vec2 alongX = dFdx(onWall), alongY = dFdy(onWall);
    vec4 fromEdges = vec4(onWall, 1.0 - onWall);
    float weight = brightness * blend(fromEdges) * cover(fromEdges, (abs(alongX) + abs(alongY)).xyxy);

    float blacks = black;
    for (int i = 0; i < spillCount; i++) {
      mat4x3 edges = mat4x3(spillEdges[4 * i], spillEdges[4 * i + 1], spillEdges[4 * i + 2], spillEdges[4 * i + 3]);
      vec4 perPixel = abs(vec3(alongX, 0.0) * edges) + abs(vec3(alongY, 0.0) * edges);
      blacks += spillBlacks[i] * cover(vec3(onWall, 1.0) * edges, perPixel);
    }

    // The wall should run from the floor up to one projector's white. The blacks are there already, and the projectors
    // share what is left by their weights.
    vec3 wanted = mix(vec3(blackFloor), vec3(1.0), pow(picture(), vec3(${PICTURE_GAMMA})));
    vec3 signal = clamp(weight * (wanted - blacks) / (1.0 - black), 0.0, 1.0);
    // Under half a level, so that a value that needs no rounding gets no grain.
    float grain = 0.96 * (fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5);
    if (isOutside()) discard;
    gl_FragColor = vec4(pow(signal, vec3(1.0 / gamma)) + grain / 255.0, 1.0);
  }
`;

/** What both areas of a viewport have in common. */
export type WarpUniforms = Record<'curve' | 'gamma' | 'black' | 'blackFloor' | 'spillCount', IUniform<number>> & {
  windowSize: IUniform<number[]>;
  mirrored: IUniform<boolean>;
  /** Smoothing the picture's edge takes the pixels just outside it. A whole number, or a plain picture is resampled. */
  marginPixels: IUniform<number>;
  pin: IUniform<Matrix3>;
  /** Left, bottom, right and top. */
  blendWidths: IUniform<Vector4>;
  spillBlacks: IUniform<Float32Array>;
  spillEdges: IUniform<Float32Array>;
};

export function createWarpUniforms(): WarpUniforms {
  return {
    windowSize: { value: [1, 1] },
    mirrored: { value: false },
    marginPixels: { value: 0 },
    pin: { value: new Matrix3() },
    blendWidths: { value: new Vector4() },
    curve: { value: 1 },
    gamma: { value: 1 },
    black: { value: 0 },
    blackFloor: { value: 0 },
    spillCount: { value: 0 },
    spillBlacks: { value: new Float32Array(MAX_SPILLS) },
    spillEdges: { value: new Float32Array(12 * MAX_SPILLS) },
  };
}

const MIXES: Partial<Record<string, Record<string, string>>> = {
  rows: { INTERLEAVE: 'vec2(0.0, 1.0)' },
  columns: { INTERLEAVE: 'vec2(1.0, 0.0)' },
  checkerboard: { INTERLEAVE: 'vec2(1.0, 1.0)' },
  anaglyph: { ANAGLYPH: '' },
};

/** For all that is laid flat on the window. */
export const FLAT = { side: DoubleSide, forceSinglePass: true, depthTest: false, depthWrite: false, toneMapped: false };

/** Takes two pictures if the stereo mode mixes them in one area, and else one. */
export function createWarpMaterial(
  shared: WarpUniforms,
  area: IUniform<Vector4>,
  stereo: string,
  [first, second = first]: Texture[],
): ShaderMaterial {
  const uniforms = { ...shared, area, first: { value: first }, second: { value: second } };
  return new ShaderMaterial({ ...FLAT, vertexShader, fragmentShader, uniforms, defines: { ...MIXES[stereo] } });
}
