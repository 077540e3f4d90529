/** A problem stops jobs or lets them past the rules. A warning costs time or fairness. */
export type Diagnosis = { level: "ok" | "warning" | "problem"; text: string };

/** A pool's seats on all its servers, by `vendor:feature`. Empty while Usher cannot be asked. */
export type PoolTotals = Map<string, number>;

export function judge(holds: boolean, good: string, bad: string, level: Diagnosis["level"] = "problem"): Diagnosis {
  return holds ? { level: "ok", text: good } : { level, text: bad };
}

export function problem(text: string): Diagnosis {
  return { level: "problem", text };
}

export function warning(text: string): Diagnosis {
  return { level: "warning", text };
}
