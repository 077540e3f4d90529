import { type Api, RULES } from "./api.ts";
import { rule, when } from "./documents.ts";

/** Fifty characters, with nowhere to break a line. */
const long = (start: string): string => start.padEnd(50, "_Multi_mode_Simulation".repeat(3));

const hosts = ["licsrv01", "licsrv02"].map((name) => `${name.padEnd(32, "tokyoeng")}.eng.example.co.jp`);
const [server = "", metered = ""] = hosts.map((host) => `${host}:27000`);
const pool = { vendor: "cdslmd", feature: long("Virtuoso") };
const otherPool = { vendor: "cdslmd", feature: long("Spectre") };
const [ana = "", bo = "", cy = "", eve = ""] = ["ana", "bo", "cy", "eve"].map(long);
const project = long("project");
const clientHost = long("node");

export const LONG = { ...pool, rule: long("rule"), reservation: long("reservation"), list: long("list") };

async function savePolicy(api: Api): Promise<void> {
  const servers = hosts.map((host, at) => ({
    host,
    port: 27000,
    total: at === 0 ? 6 : 2,
    costPerSeatHour: at * 12.5,
    expiries: [{ date: new Date(Date.now() + 9 * 86_400_000).toISOString().slice(0, 10) }],
  }));
  const pools = [pool, otherPool].map((each) => ({ ...each, servers }));
  await api.put("/policy", {
    pools,
    lists: [{ id: LONG.list, description: long("about"), values: [eve] }],
    rules: [
      rule(LONG.rule, [when("feature", "eq", pool.feature), when("user", "in", [ana, bo, cy])], {
        kind: "Cascade",
        params: { servers: [server, metered] },
      }),
      rule(long("deny"), [when("user", "in", { list: LONG.list })], { kind: "Deny", params: { reason: long("why") } }),
      rule(long("limit"), [when("user", "eq", bo)], { kind: "Limit", params: { seats: 2, per: "user" } }),
      rule(long("typo"), [when("feature", "eq", long("Virtuso"))], { kind: "KeepOff", params: { target: metered } }),
    ],
    reservations: [{ id: LONG.reservation, ...pool, seats: 1, when: when("project", "eq", project) }],
    checks: [
      {
        id: long("check"),
        expect: { outcome: "Admitted", server },
        start: "2027-03-01T09:00:00Z",
        pools,
        requests: [{ ...pool, user: ana, clientHost }],
      },
    ],
  });
}

async function runJobs(api: Api): Promise<void> {
  const job = (user: string, id: string, seats: number): object => ({
    ...pool,
    user,
    project,
    clientHost,
    seats,
    job: { scheduler: "slurm", id },
  });
  const running = await api.post("/admissions", job(ana, "4711", 5));
  await api.post(`/admissions/${running.id}/dispatch`, { hosts: [clientHost] });
  await api.post("/admissions", job(bo, "4712", 2));
  await api.post("/admissions", job(eve, "4713", 1)).catch(() => "Denied, as it is meant to be");
  await api.post("/admissions", { ...job(bo, "4714", 1), wait: true });
  await api.post("/admissions", { ...job(cy, "4715", 4), wait: true });
  const waiting = [{ id: "4716_1", requests: [{ ...pool, user: cy, project, clientHost, seats: 3 }] }];
  await api.post(`/admissions/schedulers/${long("slurm")}/round`, { version: "1", waiting });
}

/** A site with something on every page, and every name as long as people make them. Gives its workload's id. */
export async function buildLongNamedSite(api: Api): Promise<string> {
  await savePolicy(api);
  await runJobs(api);
  await api.post("/users", { name: ana, role: "editor" });
  await api.post("/tokens", { name: long("token"), role: "viewer" });

  const edits = [{ kind: "list", id: LONG.list, value: { id: LONG.list, values: [eve, long("dan")] } }];
  await api.post("/proposals", { title: long("proposal"), description: long("because"), edits });
  await api.post("/proposals/1/comments", { text: long("comment") });
  await api.post("/proposals/1/apply", { at: "2099-01-10T05:00:00Z" });
  await api.put(`${RULES}/${LONG.rule}`, { ...(await api.get(`${RULES}/${LONG.rule}`)), description: long("about") });

  const recipe = {
    shape: "working-day",
    count: 300,
    start: "2027-03-01T00:00:00Z",
    spanMs: 7 * 86_400_000,
    medianDurationMs: 3 * 3_600_000,
    pools: [pool, otherPool],
    users: [ana, bo, cy, eve],
    projects: [project],
    clientHosts: [clientHost],
  };
  return (await api.post("/workloads/generated", { name: long("workload"), recipe })).id;
}
