import { Link } from "@tanstack/react-router";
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
import { useFormat } from "../../../../ui/use-format.ts";
import { AddToProposal } from "../../../policy/draft/propose/add-to-proposal.tsx";
import { PreviewDialog } from "../../../policy/preview/preview-dialog.tsx";
import { AffectedPeople } from "./affected-people.tsx";
import { messages } from "./messages.ts";
import { NUMBER_MARK } from "./trade-off-chart.tsx";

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
