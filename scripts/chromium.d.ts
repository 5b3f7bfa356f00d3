export function chromiumOptions(args?: string[]): { executablePath: string; args: string[] };
