import {
  addressOf,
  type Check,
  catalogWording,
  countOf,
  type Locale,
  type Outcome,
  plural,
  poolLabel,
  type ServerNamer,
  serverNamer,
} from "@usher/engine";
import { dateFormat } from "./messages.ts";

export interface Answer {
  outcome: Outcome;
  server?: string;
  ruleId?: string;
}

interface Asked {
  seats: number;
  pool: string;
  user: string;
  host: string;
  /** Its queue, project and groups, where it has them, and what has been spent. */
  traits: string[];
  earlier: number;
}

const en = {
  check: ({ seats, pool, user, host, traits, earlier }: Asked, must: string): string => {
    const after = earlier === 0 ? "" : `, after ${earlier} earlier ${plural(earlier, "request")},`;
    const aside = traits.length > 0 ? ` (${traits.join("; ")})` : "";
    return `A request for ${countOf(seats, "seat")} of ${pool} by ${user} on ${host}${aside}${after} ${must}.`;
  },
  traits: { queue: "queue", project: "project", groups: "groups" },
  mustLandOn: (server: string): string => `must land on ${server}`,
  must: {
    Admitted: "must be admitted",
    PolicyDenied: "must be denied",
    NoCapacity: "must find no capacity",
    ThrottleDeferred: "must be deferred",
    UnknownPool: "must find no such pool",
  },
  onDay: (day: string, answer: string): string => `On ${day}, ${answer.replace(/^It/, "it")}`,
  landsOn: (server: string): string => `It lands on ${server}.`,
  deniedBy: (ruleId: string): string => `It is denied by ${ruleId}.`,
  refused: {
    NoCapacity: "It finds no capacity.",
    ThrottleDeferred: "It is deferred by a throttle.",
    UnknownPool: "It finds no such pool.",
  },
};

const ja: typeof en = {
  check: ({ seats, pool, user, host, traits, earlier }, must) =>
    `${earlier === 0 ? "" : `先行する ${earlier} 件のあと、`}${host} の ${user} による ${pool} ${seats} シートのリクエスト${traits.length > 0 ? `（${traits.join("、")}）` : ""}は、${must}。`,
  traits: { queue: "キュー", project: "プロジェクト", groups: "グループ" },
  mustLandOn: (server) => `${server} に割り当てられること`,
  must: {
    Admitted: "許可されること",
    PolicyDenied: "拒否されること",
    NoCapacity: "空きなしになること",
    ThrottleDeferred: "延期されること",
    UnknownPool: "プール不明になること",
  },
  onDay: (day, answer) => `${day}には、${answer}`,
  landsOn: (server) => `${server} に割り当てられます。`,
  deniedBy: (ruleId) => `${ruleId} により拒否されます。`,
  refused: {
    NoCapacity: "空きがありません。",
    ThrottleDeferred: "スロットルにより延期されます。",
    UnknownPool: "該当するプールがありません。",
  },
};

const wording = { en, ja };

type Described = Pick<Check, "pools" | "requests" | "expect" | "spent">;

function nameServers({ pools }: Described): ServerNamer {
  return serverNamer(pools.flatMap(({ servers }) => servers.map(addressOf)));
}

export function describeCheck(check: Described, locale: Locale): string {
  const say = wording[locale];
  const { expect, requests, spent = [] } = check;
  const request = requests.at(-1) as Check["requests"][number];
  const { seats, user, clientHost: host } = request;
  const server = expect.outcome === "Admitted" ? expect.server : undefined;
  const must = server === undefined ? say.must[expect.outcome] : say.mustLandOn(nameServers(check)(server));
  const traits = (["queue", "project", "groups"] as const)
    .filter((trait) => request[trait].length > 0)
    .map((trait) => `${say.traits[trait]} ${[request[trait]].flat().join(", ")}`);
  for (const each of spent) {
    const where =
      each.fact === "serverCostThisMonth" ? nameServers(check)(each.name) : "feature" in each && each.feature;
    traits.push(`${catalogWording[locale].facts[each.fact]} ${each.amount}${where ? ` [${where}]` : ""}`);
  }
  return say.check({ seats, pool: poolLabel(request), user, host, traits, earlier: requests.length - 1 }, must);
}

export function describeAnswer(
  check: Described,
  { outcome, server = "", ruleId = "" }: Answer,
  locale: Locale,
): string {
  const say = wording[locale];
  if (outcome === "Admitted") return say.landsOn(nameServers(check)(server));
  return outcome === "PolicyDenied" ? say.deniedBy(ruleId) : say.refused[outcome];
}

/** A described answer, as of another day than the check's own. */
export function onDay(answer: string, instant: number, timeZone: string, locale: Locale): string {
  return wording[locale].onDay(dateFormat(locale, { dateStyle: "long", timeZone }).format(instant), answer);
}
