import { collectDefaultMetrics, Gauge, Registry } from "prom-client";
import { VERSION } from "../version.ts";

/** The process's own metrics. Each feature registers its own beside them. */
export function createMetrics(): Registry {
  const registry = new Registry();
  collectDefaultMetrics({ register: registry });
  new Gauge({ name: "usher_build_info", help: "Always 1", labelNames: ["version"], registers: [registry] }).set(
    { version: VERSION },
    1,
  );
  return registry;
}
