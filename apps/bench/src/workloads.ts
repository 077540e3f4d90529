import {
  type Compare,
  type Condition,
  type Group,
  type Pool,
  poolSchema,
  type Rule,
  rulesSchema,
  type SeatRequest,
} from "@usher/engine";

import { is, SITE, Site } from "./site.ts";

export const START = "2027-03-01T09:00:00Z";
export const TIME_ZONE = "Europe/Berlin";

function group(type: Group["type"], ...items: Condition[]): Group {
  return { type, items };
}

const feature = (site: Site): Compare => is("feature", "eq", site.name("feature"));

/** One rule in five reads a server. */
function lastTest(site: Site): Compare {
  return site.below(5) === 0 ? site.serverState() : site.circumstance();
}

const SHAPES = {
  /** Every rule names one feature. */
  "by feature": (site) => group("allOf", feature(site), ...(site.below(2) === 0 ? [site.who()] : []), lastTest(site)),
  /** Three levels of groups under a choice of features. */
  nested: (site) =>
    group(
      "allOf",
      group("anyOf", feature(site), feature(site)),
      group("anyOf", site.who(), group("allOf", site.circumstance(), lastTest(site))),
      group("not", site.who(), group("allOf", site.circumstance(), site.circumstance())),
    ),
  /** Rules about people and machines, whatever the feature. */
  "no feature": (site) => group("allOf", site.who(), lastTest(site)),
  /** What an index helps little with: exclusions, suffixes, and rules about everyone. */
  mixed: (site) =>
    site.oneOf<Condition>(
      () =>
        group(
          "allOf",
          is("feature", "in", [site.name("feature"), site.name("feature"), site.name("feature")]),
          group("not", site.who()),
        ),
      () => group("allOf", is("feature", "matches", `${site.name("feature")}*`), site.circumstance(), lastTest(site)),
      () => group("anyOf", group("allOf", feature(site), site.who()), group("allOf", site.who(), site.serverState())),
      () =>
        group(
          "allOf",
          is("vendor", "eq", "acme"),
          is("user", "matches", `*r${site.below(SITE.users)}`),
          site.circumstance(),
        ),
      () => group("allOf", feature(site), is("queue", "ne", site.name("queue")), site.serverState()),
      () =>
        site.below(10) === 0
          ? group("allOf", site.circumstance(), site.circumstance(), site.circumstance())
          : site.who(),
    ),
  /** Never profiled or tuned for: teams as long lists, patterns open at both ends, small networks and double negation. */
  "held out": (site) =>
    site.oneOf<Condition>(
      () =>
        group(
          "allOf",
          is("user", "in", site.names("user", 30)),
          group("not", is("queue", "in", site.names("queue", 2))),
          lastTest(site),
        ),
      () =>
        group(
          "allOf",
          group("anyOf", feature(site), is("project", "eq", site.name("project"))),
          is("clientHost", "matches", `*k${site.below(SITE.racks)}-n*`),
        ),
      () => group("not", is("feature", "ne", site.name("feature")), site.who(), group("not", site.circumstance())),
      () =>
        group(
          "allOf",
          is("userGroups", "containsAny", site.names("group", 5)),
          is("clientHost", "inNetwork", `10.${site.below(SITE.racks)}.0.0/${24 + site.below(5)}`),
        ),
      () =>
        group(
          "allOf",
          is("feature", "in", site.names("feature", 4)),
          group("anyOf", site.who(), group("allOf", site.serverState(), site.circumstance())),
          site.circumstance(),
        ),
    ),
} satisfies Record<string, (site: Site) => Condition>;

export type Shape = keyof typeof SHAPES;
export const SHAPE_NAMES = Object.keys(SHAPES) as Shape[];

export function makeRules(shape: Shape, count: number): Rule[] {
  const site = new Site(count);
  const drawn = Array.from({ length: count }, (_, index) => ({
    id: `rule-${index}`,
    when: SHAPES[shape](site),
    then: [site.action()],
    priority: 10 * site.below(20),
  }));
  // Through JSON, as they come from the store.
  return rulesSchema.parse(JSON.parse(JSON.stringify(drawn)));
}

/** Fifty pools of eight servers; with `isBusy`, loaded from idle to full and one server in twenty down. */
export function makePools({ seats = 100, isBusy = false }: { seats?: number; isBusy?: boolean } = {}): Pool[] {
  const site = new Site(1);
  return Array.from({ length: SITE.features }, (_, index) =>
    poolSchema.parse({
      vendor: "acme",
      feature: `feature${index}`,
      servers: Array.from({ length: SITE.servers }, (_, server) => ({
        host: `lic${server}.example.com`,
        port: 27_000,
        total: seats,
        ...(isBusy && { consumed: site.below(seats + 1), healthy: site.below(20) > 0 }),
      })),
    }),
  );
}

export function makeRequests(count: number): SeatRequest[] {
  const site = new Site(2);
  return Array.from({ length: count }, () => {
    const [rack, node] = [site.below(SITE.racks), site.below(40)];
    return {
      vendor: "acme",
      feature: site.name("feature"),
      user: site.name("user"),
      clientHost: `rack${rack}-n${node}`,
      clientAddress: `10.${rack}.0.${node}`,
      seats: 1 + site.below(4),
      groups: [site.name("group"), site.name("group")],
      queue: site.name("queue"),
      project: site.name("project"),
    };
  });
}
