// Writes the JSON Schemas with which an editor completes and checks the files that people type.
import { mkdir, writeFile } from 'node:fs/promises';
import { jsonSchemas } from './json-schemas.ts';

await mkdir('schemas', { recursive: true });
for (const [file, text] of jsonSchemas()) await writeFile(file, text);
