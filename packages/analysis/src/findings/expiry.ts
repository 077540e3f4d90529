import {
  addressOf,
  EXPIRY_WARNING_MS,
  type Pool,
  poolLabel,
  type Server,
  targetKeysOf,
  targetsOf,
} from "@usher/engine";
import type { Analyser } from "../analyser.ts";
import { SEVERITIES } from "../finding.ts";
import type { RuleFacts } from "../rule-facts.ts";
import { factVariable } from "../variables.ts";

/** A licence file's features mostly expire together. The Servers page lists them all. */
const MOST_FINDINGS = 100;

/** The rule is about this pool by name, or may place its jobs on this server. */
function dependsOn({ rule, required }: RuleFacts, { vendor, feature }: Pool, server: Server): boolean {
  const [vendors, features] = [required.get(factVariable("vendor")), required.get(factVariable("feature"))];
  if (vendors?.has(vendor) === false || features?.has(feature) === false) return false;
  const names = targetKeysOf(server);
  const placing = rule.then.filter(({ kind }) => kind !== "KeepOff");
  return (
    features !== undefined || placing.flatMap(targetsOf).some(({ target }) => names.includes(target.toLowerCase()))
  );
}

/** Seats that expire soon, or have, the earliest first. */
export function checkExpiries(analyser: Analyser): void {
  const { pools, now, reservations = [] } = analyser.input;
  const due = pools.flatMap((pool) =>
    pool.servers.flatMap((server) =>
      (server.expiries ?? []).flatMap((expiry) =>
        Date.parse(expiry.date) <= now + EXPIRY_WARNING_MS ? { pool, server, ...expiry } : [],
      ),
    ),
  );
  const today = new Date(now).toISOString().slice(0, 10);
  for (const { pool, server, date, seats } of due
    .sort((a, b) => a.date.localeCompare(b.date))
    .slice(0, MOST_FINDINGS)) {
    const ruleIds = analyser.active.filter((facts) => dependsOn(facts, pool, server)).map(({ rule }) => rule.id);
    const reserving = reservations.filter(
      ({ enabled, vendor, feature }) => enabled && vendor === pool.vendor && feature === pool.feature,
    );
    const label = poolLabel(pool);
    const dependants = [...ruleIds, ...reserving.map(({ id }) => id)];
    const message = analyser.words.seatsExpire(
      { pool: label, server: addressOf(server), seats, date, isPast: date < today },
      dependants,
    );
    analyser.findings.push({
      code: "SeatsExpire",
      severity: SEVERITIES.SeatsExpire,
      subject: "rule",
      ruleIds,
      pool: label,
      message,
    });
  }
}
