import { infiniteQueryOptions, queryOptions } from "@tanstack/react-query";
import type { LimiterSettings } from "@usher/limiter";
import type { LimiterRevision, LimiterRoutes } from "@usher/server/contract";
import { hasStatus } from "../../../api/api-error.ts";
import { createClient, json } from "../../../api/client.ts";
import { sameSettings } from "./settings-form.ts";

const { limiter } = createClient<LimiterRoutes>();

export type { LimiterRevision };

export const settingsQuery = queryOptions({
  queryKey: ["limiter", "settings"],
  queryFn: (): Promise<LimiterRevision> => json(limiter.settings.$get()),
});

export const historyQuery = infiniteQueryOptions({
  queryKey: ["limiter", "history"],
  initialPageParam: undefined as string | undefined,
  queryFn: async ({ pageParam: before }): Promise<LimiterRevision[]> =>
    (await json(limiter.history.$get({ query: { before } }))).revisions,
  getNextPageParam: (page): string | undefined => {
    const oldest = page.at(-1)?.revision ?? 0;
    return oldest > 1 ? `${oldest}` : undefined;
  },
});

export const usageQuery = queryOptions({
  queryKey: ["limiter", "usage"],
  queryFn: () => json(limiter.usage.$get()),
  refetchInterval: 2000,
});

/** If the answer is lost, what the server has now tells whether it took the save. */
export async function saveSettings(settings: LimiterSettings, basedOn: number): Promise<LimiterRevision> {
  try {
    return await json(limiter.settings.$put({ json: settings }, { headers: { "If-Match": `"${basedOn}"` } }));
  } catch (error) {
    if (!hasStatus(error, 0) && !hasStatus(error, 412)) throw error;
    const latest: LimiterRevision = await json(limiter.settings.$get());
    if (sameSettings(latest.settings, settings)) return latest;
    throw error;
  }
}
