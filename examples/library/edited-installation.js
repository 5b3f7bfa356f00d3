// The other examples change the Alebrije's mind in memory, to stay short. Your own changes go in your creature.json.
import { BUNDLED_INSTALLATION, diskFiles } from 'animus-xr/node';
import { parse } from 'jsonc-parser';

export function editedInstallation(edit) {
  const files = diskFiles(BUNDLED_INSTALLATION);
  async function read(path, maxBytes) {
    const bytes = await files.read(path, maxBytes);
    if (path !== 'creatures/alebrije/creature.json') return bytes;
    const mind = parse(new TextDecoder().decode(bytes));
    edit(mind);
    return new TextEncoder().encode(JSON.stringify(mind));
  }
  return { ...files, read };
}
