import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { compareVertices, fromBase64, THREES_DRACO } from '../support/three-oracle.ts';
import { memoryFiles } from '../support/toy-model.ts';

export const compareDraco = (base64Files, name) =>
  compareVertices(memoryFiles(fromBase64(base64Files)), name, 8, new DRACOLoader().setDecoderPath(THREES_DRACO));
