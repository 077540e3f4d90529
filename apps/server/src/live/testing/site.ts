import { HOUR_MS, MINUTE_MS } from "@usher/engine";
import { expect } from "vitest";
import { RULES, request } from "../../policy/testing/documents.ts";
import { type ApiAnswer, type CallOptions, TEST_TOKENS } from "../../testing/call-api.ts";
import type { TestDatabase } from "../../testing/databases.ts";
import { scratchDir } from "../../testing/scratch.ts";
import { startTestServer, type TestServer } from "../../testing/test-server.ts";
import type { QueueEntry } from "../reports/queue.ts";

export const START = Date.parse("2027-03-01T09:00:00Z");
export const MINUTE = MINUTE_MS;
export const HOUR = HOUR_MS;

/** A pool with one server for each total: lic01, lic02 and so on. */
export function poolOf(totals: (number | object)[], feature = "MATLAB") {
  const servers = totals.map((total, index) => ({
    host: `lic0${index + 1}.example.com`,
    port: 27000,
    ...(typeof total === "number" ? { total } : total),
  }));
  return { vendor: "MLM", feature, servers };
}

export function always(id: string, kind: string, params = {}) {
  return { id, when: { type: "allOf", items: [] }, then: [{ kind, params }] };
}

export const job = (id: string, attempt = 0) => ({ scheduler: "slurm", id, attempt });

/** One instance of Usher, as an admin and a scheduler use it. */
export class Site {
  constructor(
    public server: TestServer,
    readonly clock: { now: number },
    private readonly settings: Parameters<typeof startTestServer>[0],
  ) {}

  get live() {
    return this.server.services.live;
  }

  hook(method: string, path: string, options?: CallOptions): Promise<ApiAnswer> {
    return this.server.call(method, `/admissions${path}`, { as: "scheduler", ...options });
  }

  admit(fields = {}, key?: string) {
    return this.hook("POST", "", { body: { ...request, ...fields }, headers: key ? { "Idempotency-Key": key } : {} });
  }

  /** Asks for seats as a job that will wait for them. */
  wait(id: string, fields = {}, options?: CallOptions) {
    return this.hook("POST", "", { body: { ...request, user: id, job: job(id), wait: true, ...fields }, ...options });
  }

  async queue(query = ""): Promise<QueueEntry[]> {
    return (await this.get(`/queue${query}`)).waiting;
  }

  batch(requests: object[], fields = {}, path = "/batch") {
    return this.hook("POST", path, {
      body: { requests: requests.map((each) => ({ ...request, ...each })), ...fields },
    });
  }

  dispatch(id: string, body?: object, signal?: AbortSignal) {
    return this.hook("POST", `/${id}/dispatch`, { body, signal });
  }

  release(id: string) {
    return this.hook("DELETE", `/${id}`);
  }

  /** Admits and dispatches, and gives the admission's id. */
  async run(fields = {}, body?: object): Promise<string> {
    const { id } = (await this.admit(fields)).body;
    expect((await this.dispatch(id, body)).status).toBe(200);
    return id;
  }

  async get(path: string) {
    const { status, body } = await this.server.call("GET", path);
    expect(status, JSON.stringify(body)).toBe(200);
    return body;
  }

  traffic(from: number, to: number) {
    return this.server.services.history.traffic({ from, to });
  }

  async seats(server = 0, pool = 0) {
    return (await this.get("/stats")).pools[pool].servers[server];
  }

  async save(method: string, path: string, body: object) {
    const answer = await this.server.call(method, `${path}?override=test`, { body });
    expect(answer.status, JSON.stringify(answer.body)).toBeLessThan(300);
  }

  setPools(...pools: object[]) {
    return this.save("PUT", "/pools", { pools });
  }

  addRule(rule: object) {
    return this.save("POST", RULES, rule);
  }

  /** Moves the clock, and does what that makes due. */
  pass(ms: number) {
    this.clock.now += ms;
    return this.live.housekeep("due");
  }

  /** Writes a snapshot and trims the journal, among other things. */
  tidy() {
    return this.live.housekeep("all");
  }

  async metrics() {
    const headers = { Authorization: `Bearer ${TEST_TOKENS.admin}` };
    return (await (await fetch(`${this.server.url}/metrics`, { headers })).text()).split("\n");
  }

  async restart() {
    this.server = await this.server.restart();
  }

  /** Another instance on the same database and clock. */
  async sibling() {
    return new Site(await startTestServer(this.settings), this.clock, this.settings);
  }
}

/** For what does not depend on the kind of store. */
export const onSqlite = { create: async () => ({ dataDir: scratchDir(), databaseUrl: undefined }) };

/** Its clock stands still until a test moves it. */
export async function startSite(database: Pick<TestDatabase, "create">, ...pools: object[]): Promise<Site> {
  const clock = { now: START };
  const settings = { ...(await database.create()), now: () => clock.now };
  const site = new Site(await startTestServer(settings), clock, settings);
  await site.setPools(...pools);
  return site;
}

export const statusesOf = (answers: ApiAnswer[]) => answers.map(({ status }) => status).sort();
