import {
  buildWorkload,
  type Category,
  type Cluster,
  type Limits,
  resolvePolicy,
  type StatedPolicy,
  simulateTokens,
  summariseTokens,
  type TokenSummary,
  tokensInUse,
  WORKLOADS,
  type WorkloadKind,
  type WorkloadShape,
} from "@usher/limiter";

const POINTS = 200;

interface Contender {
  name: string;
  policy: StatedPolicy;
  cluster: Cluster;
}

export interface Preview {
  kind: WorkloadKind;
  shape: WorkloadShape;
  contenders: Contender[];
}

export interface PolicyResult {
  name: string;
  category: Category;
  limits: Limits;
  times: number[];
  inUse: number[];
  summary: TokenSummary;
}

/** Puts the same requests to each policy. All outcomes share one time axis, to be read side by side. */
export function runPreview({ kind, shape, contenders }: Preview): PolicyResult[] {
  const requests = buildWorkload(kind, shape);
  const { category } = WORKLOADS[kind];
  const runs = contenders.map(({ name, policy, cluster }) => {
    const resolved = resolvePolicy(policy);
    return { name, limits: resolved[category], results: simulateTokens(resolved, requests, cluster) };
  });
  const lastGrantMs = runs
    .flatMap(({ results }) => results)
    .reduce(
      (last, result) => (result.outcome === "Granted" ? Math.max(last, result.grantedAtMs) : last),
      shape.seconds * 1000,
    );
  const stepMs = Math.ceil((lastGrantMs + shape.durationMs) / POINTS);
  const times = Array.from({ length: POINTS + 1 }, (_, point) => point * stepMs);
  return runs.map(({ name, limits, results }) => {
    const peaks = tokensInUse(requests, results, stepMs);
    const inUse = times.map((_, point) => peaks[point] ?? 0);
    return { name, category, limits, times, inUse, summary: summariseTokens(requests, results) };
  });
}
