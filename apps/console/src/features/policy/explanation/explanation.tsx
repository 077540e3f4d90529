import { BUILT_IN_RULES, calendarOf, describeRule, type Edit, poolLabel, type Trace } from "@usher/engine";
import { memo, type ReactElement, type ReactNode } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { Disclosure } from "../../../ui/disclosure.tsx";
import { useFormat } from "../../../ui/use-format.ts";
import { ConditionList } from "./condition-list.tsx";
import { serverNamesOf } from "./condition-result.ts";
import { messages } from "./messages.ts";
import { OUTCOME_TONES } from "./outcome-badge.tsx";
import { RuleTraces } from "./rule-traces.tsx";
import { ServerTraces } from "./server-traces.tsx";
import { TracedItem } from "./traced-item.tsx";
import { describeVerdict } from "./verdict.ts";

interface ExplanationProps {
  trace: Trace;
  /** The rules and reservations that these change are marked and opened. */
  edits?: readonly Edit[];
}

function Part({ title, children }: { title: string; children: ReactNode }): ReactElement {
  return (
    <div className="flex flex-col gap-1.5">
      <h3 className="field-label">{title}</h3>
      {children}
    </div>
  );
}

/** What the passes in one pool found. */
function PoolPasses({ trace, edits }: ExplanationProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { request, decision, servers, reservations, rules } = trace;
  const serverNames = serverNamesOf(trace);
  const drafted = (kind: Edit["kind"]): Set<string> =>
    new Set(edits?.filter((edit) => edit.kind === kind).map(({ id }) => id));
  const draftReservations = drafted("reservation");
  return (
    <div className="flex flex-col gap-4">
      {servers.length > 0 && (
        <Part title={t.servers}>
          <ServerTraces servers={servers} serverNames={serverNames} seats={request.seats} />
        </Part>
      )}
      {reservations.length > 0 && (
        <Part title={t.reservations}>
          <ul>
            {reservations.map(({ id, status, seats, unfilled, conditions }) => (
              <TracedItem
                key={id}
                id={id}
                status={status}
                isDraft={draftReservations.has(id)}
                conditionCount={conditions.length}
                isWorthOpening={draftReservations.has(id) || id === decision.decidedBy}
              >
                <ConditionList conditions={conditions} serverNames={serverNames} />
                <p className="text-muted">{t.unfilled(unfilled, seats)}</p>
              </TracedItem>
            ))}
          </ul>
        </Part>
      )}
      <Part title={t.rules}>
        <RuleTraces rules={rules} serverNames={serverNames} draftIds={drafted("rule")} />
        {BUILT_IN_RULES.filter(({ id }) => trace.builtIns.includes(id)).map((rule) => (
          <p key={rule.id} className="text-xs text-muted">
            <span className="font-medium text-ink">{rule.id}</span> {describeRule(rule, locale)}
          </p>
        ))}
      </Part>
    </div>
  );
}

/** Why one request got its answer. */
export const Explanation = memo(function Explanation({ trace, edits }: ExplanationProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat(trace.timeZone);
  const { request, decision, drawn, at, timeZone } = trace;
  const { headline, reasons } = describeVerdict(trace, useLocale());
  if (decision.outcome === "NoCapacity" && decision.isBudget)
    reasons.push(t.monthEnds(format.date(calendarOf(timeZone).monthStart(Date.parse(at), 1))));
  return (
    <div className="flex flex-col gap-4">
      <Callout tone={OUTCOME_TONES[decision.outcome]} title={headline} isQuiet>
        <p>{reasons.join(" ")}</p>
        <p className="mt-1 text-xs text-muted">
          {t.asked(request.user, request.clientHost, request.seats, poolLabel(request))} · {format.dateTime(at)} (
          {timeZone})
        </p>
      </Callout>
      <PoolPasses trace={trace} edits={edits} />
      {drawn?.map((part) => {
        const { feature, seats } = part.request;
        const hasRefused = feature === decision.drawnOn;
        return (
          <Disclosure
            key={`${feature} ${hasRefused}`}
            title={t.drawnPass(poolLabel(part.request), seats)}
            defaultExpanded={hasRefused}
          >
            <div className="border-l pl-3">
              <PoolPasses trace={part} edits={edits} />
            </div>
          </Disclosure>
        );
      })}
    </div>
  );
});
