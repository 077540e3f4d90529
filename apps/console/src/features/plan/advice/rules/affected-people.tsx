import type { Affected, Suggestion } from "@usher/advice";
import { type ReactElement, useState } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { useWaitFormat } from "../../simulator/results/use-wait-format.ts";
import { messages } from "./messages.ts";

const KINDS = ["users", "projects"] as const;

export function AffectedPeople({ suggestion }: { suggestion: Suggestion }): ReactElement {
  const t = useMessages(messages);
  const duration = useWaitFormat();
  const [kind, setKind] = useState<(typeof KINDS)[number]>("users");
  const { gainers, losers, gainerCount, loserCount } = suggestion[kind];
  if (suggestion.users.gainerCount + suggestion.users.loserCount === 0)
    return <p className="text-muted">{t.nobodyAffected}</p>;

  function renderSide(title: string, named: Affected[], count: number): ReactElement {
    return (
      <div className="min-w-0">
        <h3 className="field-label">{title}</h3>
        <ul>
          {named.map(({ name, savedMeanWaitMs, draftMeanWaitMs }) => (
            <li key={name} className="flex justify-between gap-3">
              <span className="truncate">{name || t.noProject}</span>
              <span className="shrink-0 text-muted tabular-nums">
                {duration(savedMeanWaitMs)} → {duration(draftMeanWaitMs)}
              </span>
            </li>
          ))}
          {count === 0 && <li className="text-muted">{t.nobody}</li>}
          {count > named.length && <li className="text-muted">{t.andMore(count - named.length)}</li>}
        </ul>
      </div>
    );
  }

  const options = KINDS.map((value) => ({ value, label: t.kinds[value] }));
  return (
    <>
      <SegmentedControl size="sm" label={t.affected} value={kind} options={options} onChange={setKind} />
      <div className="grid gap-x-8 gap-y-3 sm:grid-cols-2">
        {renderSide(t.gainers, gainers, gainerCount)}
        {renderSide(t.losers, losers, loserCount)}
      </div>
    </>
  );
}
