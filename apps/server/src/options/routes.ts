import { optionsSettingsSchema } from "@usher/importers";
import { Hono } from "hono";
import type { Core } from "../core.ts";
import type { HistorySupplies } from "../history/holdings.ts";
import type { HistoryService } from "../history/service.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { route } from "../http/route.ts";
import { OPTIONS_LIMIT_MB } from "../imports/limits.ts";
import type { PolicyService } from "../policy/service.ts";
import { type PolicySupply, supplyPolicy } from "../threads/policy-supply.ts";
import { readPast } from "./past.ts";
import type { OptionsContext, tasks } from "./tasks.ts";

export type { ExportAnswer } from "./tasks.ts";
export type OptionsSupplies = HistorySupplies & Pick<OptionsContext, "past"> & { policy: PolicySupply };

interface Needs extends Pick<Core, "store" | "now" | "threads"> {
  policy: Pick<PolicyService, "current" | "at">;
  history: Pick<HistoryService, "supplies">;
}

export function optionsRoutes({ store, now, threads, policy, history }: Needs) {
  const supplies: OptionsSupplies = {
    ...history.supplies,
    policy: supplyPolicy(policy),
    past: (query) => readPast(store.db, query),
  };
  const workers = threads.workers<typeof tasks>("options", "short", supplies);

  return new Hono<ApiEnv>().post(
    "/export/options",
    route({
      role: "viewer",
      summary:
        "Write the rules for desktops into the FlexLM or RLM options file in the body, which may be empty; changes nothing",
      query: optionsSettingsSchema.omit({ projects: true }),
      bytes: "text/plain",
      limitMb: OPTIONS_LIMIT_MB,
      responses: {
        200: "`{text, changed, left: [{kind, id, reason}], newlyRefused: [{user, feature, seats, limit?}], recent, manager, revision}`",
        409: "ImportFirst: `lines` would make rules that were never imported",
        422: "NotText, NotAnOptionsFile or NeedsAnswer",
      },
    }),
    async (c) => {
      const { revision } = policy.current();
      const input = { ...c.req.valid("query"), body: c.var.bytes, locale: localeOf(c), revision, now: now() };
      return c.json(await workers.run("export", input, { signal: c.req.raw.signal }));
    },
  );
}
