import { useQuery } from "@tanstack/react-query";
import { type Compare, type Condition, type Edit, FIXED_FACTS, isListReference, type Locale } from "@usher/engine";
import type { ConditionCount } from "@usher/simulator";
import { useContext, useEffect, useMemo } from "react";
import { json } from "../../../../api/client.ts";
import type { WorkloadInfo } from "../../../../api/simulation.ts";
import { useLocale } from "../../../../i18n/locale.ts";
import { ownLists } from "../model/draft-edits.ts";
import { toDocument } from "../model/rule-draft.ts";
import { groupItems, type NodeId, subtreeIds } from "../model/tree.ts";
import { type LooseCondition, toCondition } from "../model/tree-condition.ts";
import { nodeField } from "../review/field-key.ts";
import type { Review } from "../review/review.ts";
import { SiteContext, useEditor } from "../state/editor-context.ts";
import type { ShownCount } from "../state/editor-store.ts";
import { effectApi } from "./api.ts";
import { messages } from "./messages.ts";

/** Whether what it matches changes while a job waits, so that a count of requests is only a bound. */
export function variesOverTime(condition: LooseCondition): boolean {
  return condition.type === "compare" ? !FIXED_FACTS.includes(condition.fact) : condition.items.some(variesOverTime);
}

/** The conditions and groups in which nothing is wrong or blank. */
function countable({ draft: { when }, errors }: Review): Map<NodeId, Condition> {
  const conditions = new Map<NodeId, Condition>();
  for (const id of subtreeIds(when, when.root).toReversed()) {
    const isWhole = groupItems(when, id).every((item) => conditions.has(item));
    if (isWhole && !errors.has(nodeField(id, "value")) && !errors.has(nodeField(id, "items")))
      conditions.set(id, toCondition(when, id) as Condition);
  }
  return conditions;
}

interface CountContext {
  workload: WorkloadInfo;
  bindsDesktops: boolean;
  locale: Locale;
}

function show(
  condition: Condition,
  count: ConditionCount,
  { workload, bindsDesktops, locale }: CountContext,
): ShownCount {
  const t = messages[locale];
  const isBound = variesOverTime(condition);
  if (condition.type === "compare" && isBound) return { text: t.varies, label: t.variesHelp };
  if (condition.type === "compare" && workload.missingFacts.includes(condition.fact))
    return { text: "?", label: t.notRecorded };
  const desktops = bindsDesktops ? count.desktops : 0;
  const { value } = condition as Compare;
  return {
    text: `${isBound && count.jobs > 0 ? "≤ " : ""}${count.jobs.toLocaleString(locale)}`,
    label: t.conditionMatches(count.jobs, desktops, isBound),
    isNone: count.jobs + desktops === 0,
    unseen: count.unseen.map((name) => ({
      ...name,
      message: t.unseen(name.value, isListReference(value) ? value.list : undefined, name.nearMiss),
      fixLabel: name.nearMiss === undefined || isListReference(value) ? undefined : t.changeTo(name.nearMiss),
    })),
  };
}

/** Keeps the count beside each condition up to date. It gives the jobs that they match together, once that is known. */
export function useConditionCounts(review: Review, workload: WorkloadInfo): number | undefined {
  const { store } = useEditor();
  const { proposal } = useContext(SiteContext);
  const locale = useLocale();
  const { draft } = review;
  const { conditions, question, key, bindsDesktops } = useMemo(() => {
    const proposed = proposal?.edits.flatMap((edit) => (edit.kind === "list" && edit.value) || []) ?? [];
    const unsaved = new Map([...proposed, ...ownLists(review.draft)].map((list) => [list.id, list]));
    const edits = Array.from(unsaved, ([id, value]): Edit => ({ kind: "list", id, value }));
    const conditions = countable(review);
    const question = { edits, conditions: [...conditions.values()] };
    const bindsDesktops = toDocument(review.draft).desktops === true;
    return { conditions, question, key: JSON.stringify(question), bindsDesktops };
  }, [review, proposal]);

  const { data, isError } = useQuery({
    queryKey: ["effect", "counts", workload.id, key],
    queryFn: ({ signal }) =>
      json(effectApi.effect.counts.$post({ json: { ...question, workloadId: workload.id } }, { init: { signal } })),
    gcTime: 0,
  });

  const tree = draft.when;
  useEffect(() => {
    if (isError) store.state.setState({ counts: undefined });
    else if (data) {
      const reading = { workload, bindsDesktops, locale };
      const shown = Array.from(conditions, ([id, condition], index): [NodeId, ShownCount] => [
        id,
        show(condition, data.counts[index] as ConditionCount, reading),
      ]);
      store.state.setState({ counts: { tree, workloadId: workload.id, byNode: new Map(shown) } });
    }
  }, [store, data, isError, conditions, tree, workload, bindsDesktops, locale]);
  useEffect(() => () => store.state.setState({ counts: undefined }), [store]);

  return conditions.has(tree.root) ? data?.counts.at(-1)?.jobs : undefined;
}
