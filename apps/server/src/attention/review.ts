import { MINUTE_MS } from "@usher/engine";
import type { Core } from "../core.ts";
import { batches, paced } from "../http/pace.ts";
import { type Cause, type Code, keyOf, type Source } from "./item.ts";
import { messages } from "./messages.ts";
import { type Announced, ATTENTION_LOCK, addNoticed, type Noticed, readNoticed, removeNoticed } from "./store.ts";
import type { Webhook } from "./webhook.ts";

/** Of each code. The rest are counted, and move up as these go or are snoozed. */
export const MOST_LISTED = 25;
/** Time for agents and polls to be heard again after a start. */
const SETTLING_MS = MINUTE_MS;
const CHANGES_PER_COMMIT = 20;

export interface Entry extends Cause {
  since: number;
  snooze?: Noticed["snooze"];
}

/** What there is of one code. Those that are awake are the oldest first. */
export interface Standing {
  code: Code;
  awake: Entry[];
  snoozed: Entry[];
}

function asAnnounced({ code, subject, since, path, text }: Entry): Announced {
  return { code, subject, since, path, text: { en: text("en"), ja: text("ja") } };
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
            if (await addNoticed(trx, item, now()))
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
      const known = noticed.get(keyOf(cause));
      unmatched.delete(keyOf(cause));
      const snooze = known?.snooze && known.snooze.until > at ? known.snooze : undefined;
      const since = cause.since ?? known?.since ?? at;
      byCode.get(cause.code)?.[snooze ? "snoozed" : "awake"].push({ ...cause, since, snooze });
    }
    const standings = [...byCode.values()];
    for (const { awake } of standings) awake.sort((a, b) => a.since - b.since);

    const isSettling = at - startedAt < SETTLING_MS;
    const come = standings
      .flatMap(({ awake }) => awake.filter(({ event }, place) => place < MOST_LISTED || event !== undefined))
      .filter((entry) => !noticed.has(keyOf(entry)) && !(entry.isSilence && isSettling));
    // An instance whose clock is behind has yet to see what time alone has brought.
    await record(
      come,
      [...unmatched.values()].filter(({ noticedAt }) => noticedAt <= at),
    );
    return standings;
  };
}
