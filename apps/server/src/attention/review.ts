import { MINUTE_MS } from "@usher/engine";
import type { Core } from "../core.ts";
import { batches, paced } from "../http/pace.ts";
import { type Cause, type Code, keyOf, type Source } from "./item.ts";
import { messages } from "./messages.ts";
import {
  type Announced,
  ATTENTION_LOCK,
  addNoticed,
  endSnooze,
  type Noticed,
  readNoticed,
  removeNoticed,
} from "./store.ts";
import type { Webhook } from "./webhook.ts";

/** Of each code. The rest are counted, and move up as these go or are snoozed. */
export const MOST_LISTED = 25;
/** Time for agents and polls to be heard again after a start. */
const SETTLING_MS = MINUTE_MS;
const CHANGES_PER_COMMIT = 20;

export interface Entry extends Cause {
  since: number;
  snooze?: Noticed["snooze"];
  snoozedFor?: string[];
  /** The end of the snooze that a new member cuts short. */
  wokenFrom?: number;
}

/** What there is of one code. Those that are awake are the oldest first. */
export interface Standing {
  code: Code;
  awake: Entry[];
  snoozed: Entry[];
}

export function asAnnounced({ code, subject, since, path, text, snoozedFor }: Entry): Announced {
  return { code, subject, since, path, text: { en: text("en"), ja: text("ja") }, snoozedFor };
}

/** The text of the first member that the last snooze was not for. */
function newcomerOf({ members = new Map() }: Cause, snoozedFor: string[] | undefined): Cause["text"] | undefined {
  if (snoozedFor === undefined) return undefined;
  const seen = new Set(snoozedFor);
  for (const [member, text] of members) if (!seen.has(member)) return text;
  return undefined;
}

/** A newcomer ends a snooze, and leads the text. */
function asEntry(cause: Cause, known: Noticed | undefined, now: number): Entry {
  const since = cause.since ?? known?.since ?? now;
  const { snoozedFor } = known ?? {};
  const snooze = known?.snooze && known.snooze.until > now ? known.snooze : undefined;
  const text = newcomerOf(cause, snoozedFor);
  return text ? { ...cause, since, text, snoozedFor, wokenFrom: snooze?.until } : { ...cause, since, snooze };
}

/** Gives the function that finds a source's causes, and stores and announces those that have come or gone. */
export function createReview({ store, now }: Core, webhook: Webhook): (source: Source) => Promise<Standing[]> {
  const startedAt = now();

  async function record(come: Entry[], gone: Noticed[]): Promise<void> {
    for await (const batch of paced(batches<Entry | Noticed>([...gone, ...come], CHANGES_PER_COMMIT))) {
      await store.transaction(ATTENTION_LOCK, async (trx) => {
        for (const change of batch) {
          if ("noticedAt" in change) {
            const text = { en: messages.en.cleared(change.text.en), ja: messages.ja.cleared(change.text.ja) };
            if (await removeNoticed(trx, change))
              await webhook.enqueue(trx, { ...change, text }, { event: "attention.cleared" });
          } else {
            const item = asAnnounced(change);
            const { wokenFrom } = change;
            if (await (wokenFrom === undefined ? addNoticed(trx, item, now()) : endSnooze(trx, item, wokenFrom)))
              await webhook.enqueue(trx, item, change.event ?? { event: "attention.raised" });
          }
        }
      });
    }
    if (come.length + gone.length > 0) webhook.send();
  }

  return async ({ codes, find }) => {
    // Read first, so that whatever another instance has noticed is judged on a later state than it saw.
    const noticed = await readNoticed(store.db, codes);
    const at = now();
    const unmatched = new Map(noticed);
    const byCode = new Map(codes.map((code): [Code, Standing] => [code, { code, awake: [], snoozed: [] }]));
    for await (const cause of paced(await find())) {
      const entry = asEntry(cause, noticed.get(keyOf(cause)), at);
      unmatched.delete(keyOf(cause));
      byCode.get(cause.code)?.[entry.snooze ? "snoozed" : "awake"].push(entry);
    }
    const standings = [...byCode.values()];
    for (const { awake } of standings) awake.sort((a, b) => a.since - b.since);

    const isSettling = at - startedAt < SETTLING_MS;
    const come = standings
      .flatMap(({ awake }) => awake.filter(({ event }, place) => place < MOST_LISTED || event !== undefined))
      .filter((entry) => !noticed.has(keyOf(entry)) && !(entry.isSilence && isSettling));
    const woken = standings.flatMap(({ awake }) => awake.filter(({ wokenFrom }) => wokenFrom !== undefined));
    // An instance whose clock is behind has yet to see what time alone has brought.
    await record(
      [...come, ...woken],
      [...unmatched.values()].filter(({ noticedAt }) => noticedAt <= at),
    );
    return standings;
  };
}
