import { Link } from "@tanstack/react-router";
import type { Affected } from "@usher/advice";
import { describeWorsePool, type Suggestion } from "@usher/advice";
import type { Figures } from "@usher/simulator";
import { type ReactElement, useState } from "react";
import { json } from "../../../../api/client.ts";
import { policyApi } from "../../../../api/policy.ts";
import { useCan } from "../../../../api/session.ts";
import { useLocale, useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { Callout } from "../../../../ui/callout.tsx";
import { Card } from "../../../../ui/card.tsx";
import { cx } from "../../../../ui/cx.ts";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { useFormat } from "../../../../ui/use-format.ts";
import { AddToProposal } from "../../../policy/draft/propose/add-to-proposal.tsx";
import { PreviewDialog } from "../../../policy/preview/preview-dialog.tsx";
import { useWaitFormat } from "../../simulator/results/use-wait-format.ts";
import { messages } from "./messages.ts";
import { NUMBER_MARK } from "./trade-off-chart.tsx";

const KINDS = ["users", "projects"] as const;

function AffectedPeople({ suggestion }: { suggestion: Suggestion }): ReactElement {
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

interface SuggestionCardProps {
  suggestion: Suggestion;
  number: number;
  /** Of the policy that it was worked out from. */
  revision: number;
}

export function SuggestionCard({ suggestion, number, revision }: SuggestionCardProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canEdit = useCan("editor");
  const [isOpen, setOpen] = useState(false);
  const { title, sentences, cautions, worsePools, before, after } = suggestion;
  const locale = useLocale();
  const warnings = [...worsePools.map((pool) => describeWorsePool(pool, locale)), ...cautions];
  const edits = suggestion.edits.map((edit) => ({ ...edit, version: revision }));

  function renderFigure(name: keyof Figures, label: string, show: (value: number) => string): ReactElement {
    const isSame = show(before[name]) === show(after[name]);
    const rises = after[name] > before[name];
    return (
      <div>
        <dt className="field-label">{label}</dt>
        <dd className="text-base font-semibold tabular-nums">{show(after[name])}</dd>
        <dd className={cx("text-xs", isSame ? "text-muted" : rises ? "text-danger" : "text-success")}>
          {isSame ? t.unchanged : t[rises ? "upFrom" : "downFrom"](show(before[name]))}
        </dd>
      </div>
    );
  }

  const heading = (
    <span className="flex items-center gap-2">
      <span className={NUMBER_MARK}>{number}</span> {title}
    </span>
  );
  return (
    <Card title={heading}>
      <dl className="grid grid-cols-2 gap-3 sm:grid-cols-4">
        {renderFigure("cost", t.cost, (cost) => format.number(cost, before.cost < 100 ? 2 : 0))}
        {renderFigure("meanWaitMs", t.meanWait, format.duration)}
        {renderFigure("p95WaitMs", t.p95Wait, format.duration)}
        {renderFigure("maxWaitMs", t.worstWait, format.duration)}
        {after.unserved !== before.unserved && renderFigure("unserved", t.unserved, format.number)}
      </dl>
      <ul className="flex flex-col gap-1 rounded-md bg-canvas px-3 py-2 wrap-anywhere">
        {edits.map(({ kind, id, value }, at) => (
          <li key={`${kind} ${id}`}>
            {sentences[at]}{" "}
            {kind === "rule" && canEdit && (
              <Link to="/rules/new" search={{ document: JSON.stringify(value) }} className="link">
                {t.editRule}
              </Link>
            )}
          </li>
        ))}
      </ul>
      {warnings.length > 0 && (
        <Callout tone="warning">
          {warnings.map((warning) => (
            <p key={warning}>{warning}</p>
          ))}
        </Callout>
      )}
      <AffectedPeople suggestion={suggestion} />
      <div className="flex flex-wrap justify-end gap-2">
        <AddToProposal edits={edits} title={title} />
        <Button variant="primary" onPress={() => setOpen(true)}>
          {t.openDraft}
        </Button>
      </div>
      {isOpen && (
        <PreviewDialog
          title={title}
          submitLabel={t.save}
          changeKey={edits}
          load={async ({ edits: _, ...query }, signal) => ({
            ...(await json(policyApi.edits.preview.$post({ json: { edits }, query }, { init: { signal } }))),
            edits,
          })}
          recordAs={{ action: "edit" }}
          onClose={() => setOpen(false)}
        >
          <p className="text-muted">{t.draftHelp}</p>
        </PreviewDialog>
      )}
    </Card>
  );
}
