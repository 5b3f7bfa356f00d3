/** A compiler's `report`, for a definition that should have no faults. */
export function refuse(path, message, fix) {
  throw new Error(`${path.join('.')}: ${message} ${fix}`);
}
