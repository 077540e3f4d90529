import type { Analysis, Finding } from "@usher/analysis";
import type { VersionedEdit } from "../policy/edits.ts";
import type { FindingChanges } from "../policy/preview.ts";

/** A finding stays the same one while its code and its rules do, whatever they are now called. */
export function compareFindings(before: Analysis, after: Analysis, edits: readonly VersionedEdit[]): FindingChanges {
  const newIds = new Map(
    edits.flatMap(({ kind, id, renamedFrom }) => (renamedFrom ? [[`${kind} ${renamedFrom}`, id]] : [])),
  );
  const identity = ({ code, subject, ruleIds, path }: Finding): string =>
    JSON.stringify([code, subject, path, ruleIds.map((id) => newIds.get(`${subject} ${id}`) ?? id)]);
  const [was, is] = [new Set(before.findings.map(identity)), new Set(after.findings.map(identity))];
  const undecided = new Set(after.undecided);
  const brief = (findings: Finding[]): FindingChanges["findings"] =>
    findings.map(({ code, severity, subject, ruleIds, message }) => ({ code, severity, subject, ruleIds, message }));
  return {
    findings: brief(after.findings),
    newFindings: brief(after.findings.filter((finding) => !was.has(identity(finding)))),
    // A question that is now left open has not been settled.
    resolvedFindings: brief(
      before.findings.filter((finding) => !is.has(identity(finding)) && !undecided.has(finding.ruleIds[0] ?? "")),
    ),
    undecided: after.undecided,
  };
}
