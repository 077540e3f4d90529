import { bestOf } from "@usher/advice";
import type { FoundRule, RuleAnswer } from "@usher/server/contract";
import { CircleCheck } from "lucide-react";
import { type ReactElement, useRef } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { Card } from "../../../../ui/card.tsx";
import { EmptyState } from "../../../../ui/empty-state.tsx";
import { AddPools } from "../../../setup/imports/history/add-pools.tsx";
import { SearchState } from "../search-state.tsx";
import { TrustNote } from "../trust-note.tsx";
import { type Demand, useAdvice } from "../use-advice.ts";
import { messages } from "./messages.ts";
import { SuggestionCard } from "./suggestion-card.tsx";
import { TradeOffChart } from "./trade-off-chart.tsx";

function Suggestions({
  suggestions,
  before,
  revision,
}: Pick<RuleAnswer, "suggestions" | "before" | "revision">): ReactElement {
  const t = useMessages(messages);
  const list = useRef<HTMLOListElement>(null);
  if (suggestions.length === 0)
    return <EmptyState icon={CircleCheck} title={t.none} description={t.noneHelp} className="card" />;
  const show = (position: number): void => (list.current?.children[position] as HTMLElement | undefined)?.focus();
  return (
    <div className="grid items-start gap-4 lg:grid-cols-[minmax(0,2fr)_minmax(0,3fr)]">
      <Card title={t.chart} description={t.chartHelp} className="lg:sticky lg:top-16">
        <TradeOffChart before={before} suggestions={suggestions} onSelect={show} />
      </Card>
      <ol ref={list} aria-label={t.suggestions} className="flex min-w-0 flex-col gap-4">
        {suggestions.map((suggestion, position) => (
          <li
            key={JSON.stringify(suggestion.edits)}
            tabIndex={-1}
            className="rounded-lg outline-accent focus:outline-2"
          >
            <SuggestionCard suggestion={suggestion} number={position + 1} revision={revision} />
          </li>
        ))}
      </ol>
    </div>
  );
}

export function RuleAdvice({ demand }: { demand: Demand }): ReactElement {
  const t = useMessages(messages);
  const search = useAdvice<"rules", FoundRule>("rules", demand, {});
  const { answer, found, error, isCancelled } = search;
  const [first] = error || isCancelled ? [] : found;
  const shown = answer
    ? answer.trust.level !== "tooLittle" && answer
    : first && { ...first, suggestions: bestOf(found) };
  return (
    <>
      <SearchState search={search} label={t.searching} />
      {answer && <AddPools pools={answer.unknownPools} />}
      {answer && <TrustNote trust={answer.trust} />}
      {shown && <Suggestions suggestions={shown.suggestions} before={shown.before} revision={shown.revision} />}
    </>
  );
}
