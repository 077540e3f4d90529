import type { Domain } from "./domain.ts";

/** The lists of groups that take a name from each needed set, and none from a barred one. */
export class Memberships implements Domain<string[]> {
  constructor(
    private readonly needed: readonly ReadonlySet<string>[],
    private readonly barred: readonly ReadonlySet<string>[],
  ) {}

  has(groups: string[]): boolean {
    const meets = (names: ReadonlySet<string>): boolean => groups.some((group) => names.has(group));
    return this.needed.every(meets) && !this.barred.some(meets);
  }

  intersect(other: Memberships): Memberships {
    return new Memberships([...this.needed, ...other.needed], [...this.barred, ...other.barred]);
  }

  meets(other: Memberships): boolean {
    const isOpen = (names: ReadonlySet<string>): boolean => {
      for (const name of names) if (!this.bars(name) && !other.bars(name)) return true;
      return false;
    };
    return this.needed.every(isOpen) && other.needed.every(isOpen);
  }

  private bars(name: string): boolean {
    return this.barred.some((barred) => barred.has(name));
  }

  isEmpty(): boolean {
    return this.example() === undefined;
  }

  example(): string[] | undefined {
    const groups = this.needed.map((names) => [...names].find((name) => !this.bars(name)));
    return groups.every((group) => group !== undefined) ? [...new Set(groups)] : undefined;
  }
}
