// Finds a Blender for the long tests, and installs Debian's if there is none.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const installed = () =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['blender', 'blender.exe'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));

export function findBlender() {
  const found = process.env.BLENDER ?? installed();
  if (found) return found;
  if (process.getuid?.() === 0 && existsSync('/etc/debian_version')) {
    // Debian's package does not depend on NumPy, which the glTF add-on needs.
    const command = 'apt-get update && apt-get install -y blender python3-numpy';
    console.error(`No Blender found (set BLENDER to name one). Installing it: ${command}`);
    execSync(command, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
  }
  const path = installed();
  if (!path) throw new Error('The long tests need Blender. Install it, and put it on PATH or set BLENDER to its path.');
  return path;
}
