import type { Finding } from "@usher/analysis";
import { CircleAlert, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { messages } from "./messages.ts";

const MESSAGES_IN_TITLE = 5;

/** Names the gravest finding of a row; the editor has them all in full. */
export function FindingBadge({ findings = [] }: { findings: readonly Finding[] | undefined }): ReactElement | null {
  const t = useMessages(messages);
  const [gravest] = findings;
  if (gravest === undefined) return null;
  const isError = gravest.severity === "error";
  const title = findings.slice(0, MESSAGES_IN_TITLE).map(({ message }) => message);
  return (
    <Badge tone={isError ? "danger" : "warning"} icon={isError ? CircleAlert : TriangleAlert} title={title.join("\n")}>
      {t.codes[gravest.code]}
      {findings.length > 1 && ` +${findings.length - 1}`}
    </Badge>
  );
}
