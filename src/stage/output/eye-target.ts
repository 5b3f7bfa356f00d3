import { SRGBColorSpace, WebGLRenderTarget } from 'three';

/** The power that turns what an eye's target holds into light: that of the screens that the scenes are made on. */
export const PICTURE_GAMMA = 2.2;

/**
 * Where one eye's view of one wall is drawn. It ends up holding the very pixels that a flat page would show.
 *
 * Tone mapping cannot wait for the output pass: baked scenery and the sky are finished pictures already, and shadows,
 * halos and fog are mixed after encoding. three maps and encodes each material only for the canvas and for a headset's
 * target, so this passes for the second. Its format is named so that the GPU does not encode it again.
 */
export function createEyeTarget(samples: number): WebGLRenderTarget {
  const options = { samples, colorSpace: SRGBColorSpace, internalFormat: 'RGBA8', resolveDepthBuffer: false } as const;
  return Object.assign(new WebGLRenderTarget(1, 1, options), { isXRRenderTarget: true });
}
