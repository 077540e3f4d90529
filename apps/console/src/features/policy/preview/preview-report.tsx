import type { Preview } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { Callout } from "../../../ui/callout.tsx";
import { ObjectionList } from "../draft/objection-list.tsx";
import { ChangesCard } from "./changes-card.tsx";
import { FindingChanges } from "./finding-changes.tsx";
import { messages } from "./messages.ts";
import type { PreviewParts } from "./use-preview.ts";

interface PreviewReportProps extends Omit<PreviewParts<Preview>, "preview"> {
  preview: Preview;
}

export function PreviewReport({ preview, analysis, more }: PreviewReportProps): ReactElement {
  const t = useMessages(messages);
  if (preview.changes.length === 0) return <Callout tone="neutral">{t.noChanges}</Callout>;
  return (
    <>
      <ObjectionList brokenChecks={preview.brokenChecks} deniesEverything={preview.deniesEverything} />
      <FindingChanges analysis={analysis} />
      <ChangesCard preview={preview} more={more} />
    </>
  );
}
