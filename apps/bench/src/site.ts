import { type Action, type Compare, DAYS } from "@usher/engine";
import { uniformInt } from "pure-rand/distribution/uniformInt";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";

export const SITE = { features: 50, servers: 8, users: 2_000, groups: 200, projects: 300, queues: 12, racks: 200 };

/** Seeded draws of the names and conditions of one large site. */
export class Site {
  private readonly generator: ReturnType<typeof xoroshiro128plus>;

  constructor(seed: number) {
    this.generator = xoroshiro128plus(seed);
  }

  below(bound: number): number {
    return uniformInt(this.generator, 0, bound - 1);
  }

  oneOf<Item>(...makers: (() => Item)[]): Item {
    return (makers[this.below(makers.length)] as () => Item)();
  }

  name(kind: "feature" | "user" | "group" | "project" | "queue" | "rack"): string {
    return kind + this.below(SITE[`${kind}s`]);
  }

  names(kind: Parameters<Site["name"]>[0], count: number): string[] {
    return Array.from({ length: count }, () => this.name(kind));
  }

  target(): string {
    return `lic${this.below(SITE.servers)}.example.com:27000`;
  }

  /** A condition that picks out a few people, projects or machines. */
  who(): Compare {
    return this.oneOf(
      () => is("user", "eq", this.name("user")),
      () => is("user", "in", [this.name("user"), this.name("user"), this.name("user")]),
      () => is("project", "eq", this.name("project")),
      () => is("userGroups", "containsAny", [this.name("group")]),
      () => is("clientHost", "matches", `${this.name("rack")}-*`),
      () => is("clientHost", "inNetwork", `10.${this.below(SITE.racks)}.0.0/16`),
    );
  }

  /** A condition that holds for a good share of all requests. */
  circumstance(): Compare {
    const hour = this.below(24);
    return this.oneOf(
      () => is("queue", "eq", this.name("queue")),
      () => is("seatsRequested", "gte", 2 + this.below(3)),
      () =>
        is(
          "timeOfDay",
          "between",
          [hour, (hour + 6) % 24].map((end) => `${String(end).padStart(2, "0")}:00`),
        ),
      () => is("dayOfWeek", "in", DAYS.slice(this.below(6)).slice(0, 2)),
      () => is("poolSaturationPct", "gte", 40 + this.below(55)),
    );
  }

  serverState(): Compare {
    return this.oneOf(
      () => is("serverSaturationPct", "gte", 80 + this.below(20)),
      () => is("serverFreeSeats", "lt", 2 + this.below(20)),
    );
  }

  action(): Action {
    const kind = this.below(20);
    if (kind === 0) return { kind: "Deny", params: {} };
    if (kind === 1) return { kind: "SendTo", params: { target: this.target() } };
    if (kind === 2) return { kind: "Throttle", params: { maxPerSecond: 1_000 } };
    if (kind < 5) return { kind: "KeepOff", params: { target: this.target() } };
    if (kind < 11) return { kind: "Prefer", params: { target: this.target() } };
    if (kind < 14) return { kind: "RoundRobin", params: {} };
    return { kind: "Cascade", params: { servers: [{ target: this.target(), maxUsagePct: 80 }, this.target()] } };
  }
}

export function is(fact: Compare["fact"], op: Compare["op"], value: Compare["value"]): Compare {
  return { type: "compare", fact, op, value };
}
