/** `crypto.randomUUID` is missing from a page that is served by plain HTTP. */
export const randomToken = (bytes = 16): string =>
  Array.from(crypto.getRandomValues(new Uint8Array(bytes)), (byte) => byte.toString(16).padStart(2, '0')).join('');
