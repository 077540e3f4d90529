import { excerpt } from "./lines.ts";

export const digits = (n: number): string => n.toLocaleString("ja");
/** A header can be as long as the file. */
export const listed = (names: string[], separator: string): string => excerpt(names.join(separator), 1_000);
