/** A kind of line, and what to do with its captured parts. A handler that returns false declines the line. */
export type LineRule = [pattern: RegExp, handle?: (parts: string[]) => unknown];

/** False if no rule takes the line. */
export function applyFirst(rules: LineRule[], line: string): boolean {
  return rules.some(([pattern, handle]) => {
    const parts = pattern.exec(line);
    return parts !== null && handle?.(parts.slice(1)) !== false;
  });
}
