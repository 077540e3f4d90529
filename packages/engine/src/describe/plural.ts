/** The English form of a noun or verb for this count. */
export function plural(count: number, one: string, many = `${one}s`): string {
  return Math.abs(count) === 1 ? one : many;
}

/** "1 seat", "1,200 seats". */
export function countOf(count: number, one: string, many?: string): string {
  return `${count.toLocaleString("en")} ${plural(count, one, many)}`;
}
