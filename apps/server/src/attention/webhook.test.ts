import { HOUR_MS, MINUTE_MS } from "@usher/engine";
import { describe, expect, it, vi } from "vitest";
import { onSqlite, poolOf, startSite } from "../live/testing/site.ts";
import { LIC01, put, RULES, rule } from "../policy/testing/documents.ts";
import { describeOnBothDatabases, describeOnPostgres } from "../testing/databases.ts";
import { startTestServer } from "../testing/test-server.ts";
import { startReceiver } from "./testing/receiver.ts";

const PATIENTLY = { timeout: 20_000 };
const edits = [put("rule", rule("a"))];
const [UP, DOWN] = [poolOf([1]), poolOf([{ total: 1, healthy: false }])];
const DOWN_AND_UP = [
  { event: "server.unhealthy", server: LIC01, item: { code: "ServerDown", subject: LIC01 } },
  { event: "attention.cleared", item: { code: "ServerDown", subject: LIC01 } },
];

const withWebhook = (database, webhookUrl) => ({ create: async () => ({ ...(await database.create()), webhookUrl }) });

async function start(settings) {
  const { call, services } = await startTestServer(settings);
  return { services, post: (path, body = undefined) => call("POST", path, { body }) };
}

/** The second round posts what the first has found. */
async function settle({ services }) {
  for (const _ of [1, 2]) await services.attention.housekeep("all");
}

describe("the webhook", () => {
  it("tells of a new offender in a snoozed pool, once", async () => {
    const { received, webhookUrl } = await startReceiver();
    const site = await startSite(withWebhook(onSqlite, webhookUrl), poolOf([9]));
    await site.run({}, { hosts: ["n7"] });
    const post = (path, body) => site.server.call("POST", path, { body });
    async function totalWith(...users) {
      site.clock.now += MINUTE_MS;
      const checkouts = users.map((user) => ({ user, host: "n7", seats: 1 }));
      const features = [{ vendor: "MLM", feature: "MATLAB", total: 9, inUse: users.length, checkouts }];
      await post("/polls", { server: LIC01, features });
      await settle(site.server);
      return (await site.get("/attention")).total;
    }
    const snooze = () => post("/attention/snooze", { code: "Undeclared", subject: "MLM:MATLAB", hours: 168 });
    await totalWith("cy");
    await snooze();
    await site.restart();
    expect([await totalWith("cy", "cy"), await totalWith("cy", "di"), await totalWith("cy", "di")]).toEqual([0, 1, 1]);
    expect((await site.get("/attention")).items[0].text).toMatch(/^di holds.*and 1 more/);
    await snooze();
    expect(await totalWith("cy", "di")).toBe(0);
    expect(received.map(({ event, text }) => `${event} ${text.slice(0, 2)}`)).toEqual([
      "attention.raised cy",
      "attention.raised di",
    ]);
  });

  it("says nothing when a budget that is running out gets another amount", async () => {
    const { received, webhookUrl } = await startReceiver();
    const site = await startSite(withWebhook(onSqlite, webhookUrl), poolOf([9]));
    await site.run();
    await site.pass(10 * HOUR_MS);
    for (const value of [50, 40]) {
      const when = { type: "compare", fact: "userSeatHoursThisMonth", op: "gte", value };
      const body = { id: "quota", when, then: [{ kind: "Wait" }] };
      if (value === 50) await site.addRule(body);
      else
        expect((await site.server.call("PUT", `${RULES}/quota`, { body, headers: { "If-Match": "*" } })).status).toBe(
          200,
        );
      await settle(site.server);
    }
    expect(received).toMatchObject([{ event: "attention.raised" }]);
  });

  it("is tried again, and keeps a title from mentioning anyone", async () => {
    const { received, webhookUrl } = await startReceiver([500]);
    const { post } = await start({ webhookUrl, publicUrl: "https://usher.example" });
    await post("/proposals", { title: "<!channel> & co", edits });
    await vi.waitFor(() => expect(received).toHaveLength(2), PATIENTLY);
    expect(received[1]).toEqual(received[0]);
    expect(received[0]).toMatchObject({
      text: "token:admin proposes: &lt;!channel&gt; &amp; co https://usher.example/proposals/1",
      authorization: `Basic ${btoa("usher:p@ss")}`,
    });
  });

  it("keeps a title from being a mention, a link or markup in Slack or Mattermost", async () => {
    const { received, webhookUrl } = await startReceiver();
    const { post } = await start({ webhookUrl });
    await post("/proposals", { title: "@channel [x](http://example.com) *now* _a_b_ :tada: \u202e", edits });
    await vi.waitFor(() => expect(received).toHaveLength(1), PATIENTLY);
    expect(received[0].text).toContain("＠channel ［x］(http：//example.com) ＊now＊ ＿a_b＿ ：tada: ＼u202e");
    expect(received[0].attachments).toBeUndefined();
  });

  it.each(["/powerautomate/automations/direct/workflows/1/triggers/manual/paths/invoke?sig=x", "/webhookb2/1"])(
    "sends a card to the Teams address %s",
    async (path) => {
      const { received, webhookUrl } = await startReceiver();
      const { post } = await start({
        webhookUrl: webhookUrl.replace("/hook", path),
        publicUrl: "https://usher.example",
      });
      await post("/proposals", { title: "[x](y)", edits });
      await vi.waitFor(() => expect(received).toHaveLength(1), PATIENTLY);
      const content = {
        type: "AdaptiveCard",
        body: [{ type: "RichTextBlock", inlines: [{ type: "TextRun", text: "token:admin proposes: [x](y)" }] }],
        actions: [{ type: "Action.OpenUrl", url: "https://usher.example/proposals/1" }],
      };
      expect(received[0]).toMatchObject({
        type: "message",
        attachments: [{ contentType: "application/vnd.microsoft.card.adaptive", content }],
      });
    },
  );

  it("tells of a proposal that is applied as soon as it is opened", async () => {
    const { received, webhookUrl } = await startReceiver();
    const { post, services } = await start({ webhookUrl });
    await post("/proposals", { title: "A", edits });
    await post("/proposals/1/apply");
    await settle({ services });
    expect(received).toMatchObject([
      { event: "proposal.opened", proposal: { id: "1", title: "A", author: "token:admin" } },
      { event: "attention.cleared", item: { code: "AwaitingReview", subject: "1" } },
    ]);
  });

  it("gives agents a minute to be heard after Usher's own absence", async () => {
    const { received, webhookUrl } = await startReceiver();
    const site = await startSite(withWebhook(onSqlite, webhookUrl), poolOf([1]));
    await site.hook("POST", "/schedulers/hpc/round", { body: { version: "0", waiting: [], pools: [] } });
    await site.server.close();
    site.clock.now += HOUR_MS;
    await site.restart();
    await settle(site.server);
    expect(received).toEqual([]);
    site.clock.now += MINUTE_MS;
    await settle(site.server);
    expect(received).toMatchObject([{ event: "attention.raised", item: { code: "AgentSilent", subject: "hpc" } }]);
  });
});

describeOnBothDatabases("across a restart, the webhook", (database) => {
  it("tells once that an item has come, and once that it has gone", async () => {
    const { received, webhookUrl } = await startReceiver();
    const site = await startSite(withWebhook(database, webhookUrl), DOWN);
    for (const pool of [DOWN, UP]) {
      await site.setPools(pool);
      await settle(site.server);
      await site.restart();
      await settle(site.server);
    }
    expect(received).toMatchObject(DOWN_AND_UP);
  });

  it("keeps what the receiver has not taken, in its order", async () => {
    const { received, webhookUrl } = await startReceiver([503]);
    const site = await startSite(withWebhook(database, webhookUrl), DOWN);
    await settle(site.server);
    await site.setPools(UP);
    await site.get("/attention");
    await site.restart();
    await vi.waitFor(() => expect(received).toHaveLength(3), PATIENTLY);
    expect(received).toMatchObject([received[1], ...DOWN_AND_UP]);
  });
});

describeOnPostgres("two instances", (database) => {
  it("tell each change once between them", async () => {
    const { received, webhookUrl } = await startReceiver();
    const one = await startSite(withWebhook(database, webhookUrl), UP);
    const two = await one.sibling();
    for (const pool of [DOWN, UP, DOWN, UP]) {
      await one.setPools(pool);
      await Promise.all([settle(one.server), settle(two.server)]);
    }
    expect(received).toMatchObject([...DOWN_AND_UP, ...DOWN_AND_UP]);
  });
});
