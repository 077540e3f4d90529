import { randomUUID } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { Counter } from "prom-client";
import type { Core } from "../core.ts";
import { asChatText, asTeamsMessage, isTeamsAddress } from "./chat.ts";
import { messages, type Wording } from "./messages.ts";
import type { Proposal } from "./proposal.ts";

export type Announcement =
  | { event: "proposal.opened" | "schedule.failed"; proposal: Pick<Proposal, "id" | "title" | "author" | "failure"> }
  | { event: "server.unhealthy"; server: string };

const TIMEOUT_MS = 10_000;
const PAUSES_MS = [0, 1000, 10_000, 60_000];

function sentence(announcement: Announcement, say: Wording): string {
  if (announcement.event === "server.unhealthy") return say.unhealthy(announcement.server);
  const { author, title } = announcement.proposal;
  return announcement.event === "proposal.opened" ? say.opened(author, title) : say.notApplied(title);
}

/** `fetch` refuses an address with a password in it. */
function splitCredentials(address: string): { url: URL; headers: Record<string, string> } {
  const url = new URL(address);
  const credentials = Buffer.from(decodeURIComponent(`${url.username}:${url.password}`)).toString("base64");
  const headers = url.username === "" ? undefined : { Authorization: `Basic ${credentials}` };
  Object.assign(url, { username: "", password: "" });
  return { url, headers: { ...headers, "Content-Type": "application/json" } };
}

/** Gives the function that announces. Nothing waits for the receiver, and nothing fails with it. */
export function createWebhook({ config, log, metrics, now, stopping }: Core): (announcement: Announcement) => void {
  const { webhookUrl, publicUrl } = config;
  if (webhookUrl === undefined) return () => {};
  const isTeams = isTeamsAddress(webhookUrl);
  const failures = new Counter({
    name: "usher_webhook_failures_total",
    help: "Announcements that the webhook never took",
    registers: [metrics],
  });

  /** Why it failed, if it did. The address is a secret, so no error's own text is kept. */
  async function post(body: string): Promise<string | undefined> {
    try {
      const { url, headers } = splitCredentials(webhookUrl as string);
      const signal = AbortSignal.any([stopping, AbortSignal.timeout(TIMEOUT_MS)]);
      const response = await fetch(url, { method: "POST", headers, body, redirect: "manual", signal });
      await response.body?.cancel();
      return response.ok ? undefined : `status ${response.status}`;
    } catch (error) {
      return ((error as Error).cause as NodeJS.ErrnoException | undefined)?.code ?? (error as Error).name;
    }
  }

  async function deliver(announcement: Announcement): Promise<void> {
    const path = "proposal" in announcement ? `/proposals/${announcement.proposal.id}` : "/servers";
    const url = publicUrl && publicUrl + path;
    const [text, textJa] = [messages.en, messages.ja].map((say) =>
      [asChatText(sentence(announcement, say)), url].join(" ").trim(),
    );
    const link = url ? { title: messages.en.open, url } : undefined;
    const body = JSON.stringify({
      id: randomUUID(),
      at: new Date(now()).toISOString(),
      ...announcement,
      text,
      textJa,
      url,
      ...(isTeams && asTeamsMessage(sentence(announcement, messages.en), link)),
    });
    let cause: string | undefined;
    for (const pause of PAUSES_MS) {
      await setTimeout(pause, undefined, { signal: stopping }).catch(() => {});
      cause = await post(body);
      if (cause === undefined) return;
    }
    failures.inc();
    log.warn({ event: announcement.event, cause }, "the webhook did not take an announcement");
  }

  return (announcement) => void deliver(announcement);
}
