import { Hono } from "hono";
import { stream } from "hono/streaming";
import type { Core } from "../core.ts";
import { type ApiEnv, localeOf } from "../http/context.ts";
import { messages } from "../http/messages.ts";
import { problem } from "../http/problem.ts";
import { route } from "../http/route.ts";
import { proveWritable } from "../store/upgrade.ts";

/** The readiness check is open to anyone and writes, so callers within this time share one write. */
const PROBE_SHARED_MS = 1000;

interface Needs extends Core {
  /** Gauges too many for the registry, in Prometheus's text format. */
  live: { gauges(): AsyncIterable<string> };
}

export function operationRoutes({ store, metrics, now, stopping, live }: Needs) {
  let probe: Promise<boolean> | undefined;
  const isStoreReady = (): Promise<boolean> => {
    probe ??= proveWritable(store, now()).finally(() => {
      setTimeout(() => {
        probe = undefined;
      }, PROBE_SHARED_MS).unref();
    });
    return probe;
  };

  return new Hono<ApiEnv>()
    .get("/healthz", (c) => c.json({ status: "ok" }))
    .get("/readyz", async (c) => {
      const text = messages[localeOf(c)];
      if (stopping.aborted) return problem(503, "ShuttingDown", text.shuttingDown);
      return (await isStoreReady()) ? c.json({ status: "ready" }) : problem(503, "NewerStore", text.newerStore);
    })
    .get("/metrics", route({ role: "viewer", summary: "Prometheus metrics" }), async (c) => {
      const registered = await metrics.metrics();
      c.header("Content-Type", metrics.contentType);
      return stream(c, async (body) => {
        await body.write(registered);
        for await (const chunk of live.gauges()) await body.write(chunk);
      });
    });
}
