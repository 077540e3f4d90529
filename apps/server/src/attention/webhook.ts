import { randomUUID } from "node:crypto";
import { Counter } from "prom-client";
import type { Core } from "../core.ts";
import { sharedCall } from "../http/shared-call.ts";
import type { Database } from "../store/store.ts";
import { asChatText, asTeamsMessage, isTeamsAddress } from "./chat.ts";
import type { Cause } from "./item.ts";
import { messages } from "./messages.ts";
import { type Announced, ATTENTION_LOCK, rowId, type Tables, tables } from "./store.ts";

type Event = NonNullable<Cause["event"]>;
type Queued = Tables["attention_outbox"];

export interface Webhook {
  /** Call it in the transaction that stores the change, so that a crash keeps both or neither. */
  enqueue(trx: Database, item: Announced, event: Event): Promise<void>;
  /** Posts what is due. */
  flush(): Promise<void>;
  /** The same, but nothing waits for the receiver, and nothing fails with it. */
  send(): void;
}

const TIMEOUT_MS = 10_000;
/** How long other instances leave an announcement to the one that is posting it. */
const CLAIM_MS = 3 * TIMEOUT_MS;
const PAUSES_MS = [1000, 10_000, 60_000];

/** `fetch` refuses an address with a password in it. */
function splitCredentials(address: string): { url: URL; headers: Record<string, string> } {
  const url = new URL(address);
  const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64");
  const headers = url.username === "" ? undefined : { Authorization: `Basic ${credentials}` };
  Object.assign(url, { username: "", password: "" });
  return { url, headers: { ...headers, "Content-Type": "application/json" } };
}

/** Why it failed, if it did. The address is a secret, so no error's own text is kept. */
async function post(address: string, body: string): Promise<string | undefined> {
  try {
    const { url, headers } = splitCredentials(address);
    const signal = AbortSignal.timeout(TIMEOUT_MS);
    const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
    await response.body?.cancel();
    return response.ok ? undefined : `status ${response.status}`;
  } catch (error) {
    return ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? (error as Error).name;
  }
}

/** The oldest that is due. One item's announcements keep their order, so that it never goes before it has come. */
function nextDue(db: Database): Promise<Queued | undefined> {
  const outbox = tables(db).selectFrom("attention_outbox");
  const firsts = outbox.select(({ fn }) => fn.min("position").as("position")).groupBy("item_id");
  return outbox
    .selectAll()
    .where("position", "in", firsts)
    .where("due_at", "<=", Date.now())
    .orderBy("position")
    .limit(1)
    .executeTakeFirst();
}

async function postpone(db: Database, { id }: Queued, byMs: number, tries: number): Promise<void> {
  await tables(db)
    .updateTable("attention_outbox")
    .set({ due_at: Date.now() + byMs, tries })
    .where("id", "=", id)
    .execute();
}

export function createWebhook({ config, store, log, metrics, now, stopping }: Core): Webhook {
  const { webhookUrl, publicUrl } = config;
  if (webhookUrl === undefined) return { async enqueue() {}, async flush() {}, send() {} };
  const isTeams = isTeamsAddress(webhookUrl);
  const failures = new Counter({
    name: "usher_webhook_failures_total",
    help: "Announcements that the webhook never took",
    registers: [metrics],
  });

  function bodyOf(id: string, { code, subject, since, path, text: sentence }: Announced, event: Event): string {
    const url = publicUrl && publicUrl + path;
    const [text, textJa] = [sentence.en, sentence.ja].map((words) => [asChatText(words), url].join(" ").trim());
    const link = url ? { title: messages.en.open, url } : undefined;
    return JSON.stringify({
      id,
      at: new Date(now()).toISOString(),
      ...event,
      item: { code, subject, since: new Date(since).toISOString() },
      text,
      textJa,
      url,
      ...(isTeams && asTeamsMessage(sentence.en, link)),
    });
  }

  async function claim(): Promise<Queued | undefined> {
    if (stopping.aborted || (await nextDue(store.db)) === undefined) return undefined;
    return store.transaction(ATTENTION_LOCK, async (trx) => {
      const queued = await nextDue(trx);
      if (queued) await postpone(trx, queued, CLAIM_MS, queued.tries);
      return queued;
    });
  }

  // A shutdown lets the post in hand finish: cut short, it might arrive and still be posted again.
  const flush = sharedCall(async () => {
    for (let queued = await claim(); queued !== undefined; queued = await claim()) {
      const { id, body, tries } = queued;
      const cause = await post(webhookUrl, body);
      const pause = PAUSES_MS[tries];
      if (cause !== undefined && pause !== undefined) {
        await postpone(store.db, queued, pause, tries + 1);
        continue;
      }
      await tables(store.db).deleteFrom("attention_outbox").where("id", "=", id).execute();
      if (cause === undefined) continue;
      failures.inc();
      log.warn({ event: JSON.parse(body).event, cause }, "the webhook did not take an announcement");
    }
  });

  return {
    async enqueue(trx, item, event) {
      const outbox = tables(trx).selectFrom("attention_outbox");
      const { last } = await outbox.select(({ fn }) => fn.max("position").as("last")).executeTakeFirstOrThrow();
      const id = randomUUID();
      await tables(trx)
        .insertInto("attention_outbox")
        .values({
          position: (last ?? 0) + 1,
          id,
          item_id: rowId(item),
          tries: 0,
          due_at: 0,
          body: bodyOf(id, item, event),
        })
        .execute();
    },
    flush,
    send: () => void flush().catch(() => {}),
  };
}
