export { BUNDLED_INSTALLATION, diskFiles } from './disk-files.ts';
