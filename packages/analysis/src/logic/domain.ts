/** A set of values that one variable may take. Two domains of one variable are always of one class. */
export interface Domain<Value = unknown> {
  has(value: Value): boolean;
  intersect(other: Domain<Value>): Domain<Value>;
  /** False only where the intersection is proven empty. */
  meets(other: Domain<Value>): boolean;
  /** True only where that is proven. */
  isEmpty(): boolean;
  /** An unremarkable member, if one can be found. */
  example(): Value | undefined;
}
