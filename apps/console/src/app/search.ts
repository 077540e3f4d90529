/** Every search parameter is text, so that a rule called `007` or `true` stays what it is. */
export type Search = Partial<Record<string, string>>;
