import { keepPreviousData, queryOptions, skipToken, useQuery } from "@tanstack/react-query";
import { type FactName, MINUTE_MS } from "@usher/engine";
import { isNamedFact, type ValueCount } from "@usher/simulator";
import { useContext, useMemo } from "react";
import { json } from "../../../../api/client.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import type { Option } from "../../../../ui/options.tsx";
import { useDebounced } from "../../../../ui/use-debounced.ts";
import { effectApi } from "../effect/api.ts";
import { knownValues } from "../review/site.ts";
import { SiteContext, useEditorState } from "../state/editor-context.ts";
import { messages } from "./messages.ts";

/** So many of the commonest are fetched at once. The server is searched only if there are more. */
const AT_HAND = 1000;
const TYPING_PAUSE_MS = 100;

function valuesQuery(id: string | undefined, fact: FactName, search: string) {
  return queryOptions({
    queryKey: ["effect", "values", id, fact, search],
    queryFn:
      id !== undefined && isNamedFact(fact)
        ? async ({ signal }): Promise<ValueCount[]> => {
            const query = { fact, search, limit: `${search === "" ? AT_HAND : 50}` };
            const call = effectApi.workloads[":id"].values.$get({ param: { id }, query }, { init: { signal } });
            return (await json(call)).values;
          }
        : skipToken,
    staleTime: 5 * MINUTE_MS,
  });
}

/** The names that the history's requests had, the commonest first, then the inventory's. Not all hold `text`. */
export function useSuggestions(fact: FactName, text: string, isWanted = true): Option[] {
  const t = useMessages(messages);
  const workloadId = useEditorState((state) => (isWanted ? state.workloadId : undefined));
  const listed = knownValues(useContext(SiteContext), fact);
  const commonest = useQuery(valuesQuery(workloadId, fact, "")).data;
  const search = useDebounced(commonest?.length === AT_HAND ? text.trim() : "", TYPING_PAUSE_MS);
  const rarer = useQuery({ ...valuesQuery(workloadId, fact, search), placeholderData: keepPreviousData }).data;
  return useMemo(() => {
    const requests = new Map([...(commonest ?? []), ...(rarer ?? [])].map((each) => [each.value, each.requests]));
    return Array.from(new Set([...requests.keys(), ...(listed ?? [])]), (value) => {
      const count = requests.get(value);
      return { value, description: count && t.requestCount(count) };
    });
  }, [commonest, rarer, listed, t]);
}
