import { Link } from "@tanstack/react-router";
import type { Finding, Fix, Witness } from "@usher/analysis";
import { Play, Wrench } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { messages } from "./messages.ts";
import type { DraftAnalysis } from "./use-draft-findings.ts";

interface Handlers {
  /** The proposal in which other rules are opened. */
  proposalId?: string;
  /** Left out, no fix is offered. */
  onFix?: (fix: Fix, analysis: DraftAnalysis) => void;
  onOpenWitness: (witness: Witness) => void;
}

const MAX_FINDINGS = 8;
const MAX_LINKS = 5;

function FindingItem({
  finding,
  analysis,
  proposalId,
  onFix,
  onOpenWitness,
}: Handlers & { finding: Finding; analysis: DraftAnalysis }): ReactElement {
  const t = useMessages(messages);
  const { fix, witness } = finding;
  const draftId = analysis.analysed.document.id;
  const others = finding.ruleIds.filter((id) => id !== draftId).slice(0, MAX_LINKS);
  const canFix = onFix !== undefined && fix !== undefined;
  return (
    <Callout tone={finding.severity === "error" ? "danger" : "warning"} title={t.codes[finding.code]} isQuiet>
      <p>{finding.message}</p>
      {(canFix || witness || others.length > 0) && (
        <div className="mt-1.5 flex flex-wrap items-center gap-x-3 gap-y-1.5">
          {canFix && (
            <Button size="sm" icon={Wrench} isDisabled={!analysis.isCurrent} onPress={() => onFix(fix, analysis)}>
              {fix.label}
            </Button>
          )}
          {witness && (
            <Button size="sm" icon={Play} onPress={() => onOpenWitness(witness)}>
              {t.showWitness}
            </Button>
          )}
          {others.map((id) => (
            <Link
              key={id}
              className="link text-xs"
              to="/rules/edit/$id"
              params={{ id }}
              search={{ proposal: proposalId }}
            >
              {t.open(id)}
            </Link>
          ))}
        </div>
      )}
    </Callout>
  );
}

/** What analysis says of a draft. It shows nothing where there is nothing to say. */
export function FindingList({
  analysis,
  ...handlers
}: Handlers & { analysis: DraftAnalysis | Error | undefined }): ReactElement | null {
  const t = useMessages(messages);
  if (analysis instanceof Error) return <Callout tone="neutral">{t.failed(analysis.message)}</Callout>;
  if (analysis === undefined || analysis.findings.length + analysis.undecided.length === 0) return null;
  const { findings, undecided } = analysis;
  return (
    <section aria-label={t.title} aria-live="polite" className="flex flex-col gap-2">
      {findings.slice(0, MAX_FINDINGS).map((finding) => (
        <FindingItem key={`${finding.path} ${finding.message}`} finding={finding} analysis={analysis} {...handlers} />
      ))}
      {findings.length > MAX_FINDINGS && <p className="text-xs text-muted">{t.more(findings.length - MAX_FINDINGS)}</p>}
      {undecided.length > 0 && <Callout tone="neutral">{t.undecided}</Callout>}
    </section>
  );
}
