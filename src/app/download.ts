export function download(json: string, name: string): void {
  const href = URL.createObjectURL(new Blob([json], { type: 'application/json' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  // Some browsers read it only once the visitor has said where it should go.
  setTimeout(() => URL.revokeObjectURL(href), 600_000);
}
