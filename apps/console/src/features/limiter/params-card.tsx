import {
  describeProblem,
  findConflicts,
  MAX_TEXT_LENGTH,
  type ParsedPolicy,
  parsePolicy,
  printLine,
  type StatedPolicy,
  writePolicy,
} from "@usher/limiter";
import { Download } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useLocale, useMessages } from "../../i18n/locale.ts";
import { Button } from "../../ui/button.tsx";
import { Callout } from "../../ui/callout.tsx";
import { Card } from "../../ui/card.tsx";
import { CodeBlock } from "../../ui/code-block.tsx";
import { download } from "../../ui/download.ts";
import { FileDrop } from "../../ui/file-drop.tsx";
import { TextArea } from "../../ui/text-area.tsx";
import { toast } from "../../ui/toast.tsx";
import type { Draft } from "./draft.ts";
import { messages } from "./messages.ts";

interface ParamsCardProps {
  /** Undefined while the form has errors. */
  policy: StatedPolicy | undefined;
  onChange: (change: Partial<Draft>) => void;
}

interface LoadedFile {
  name: string;
  bytes: Uint8Array;
  parsed: ParsedPolicy;
}

export function ParamsCard({ policy, onChange }: ParamsCardProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const [pasted, setPasted] = useState<{ text: string; parsed?: ParsedPolicy }>({ text: "" });
  const [file, setFile] = useState<LoadedFile>();
  const [refused, setRefused] = useState<{ name: string; reasons: string[] }>();

  const reasonsOf = ({ problems }: ParsedPolicy): string[] => problems.map((each) => describeProblem(each, locale));

  /** Values that merely conflict are loaded too: the form marks them, and is the easier place to fix them. */
  function load(text: string, name: string, bytes: Uint8Array): ParsedPolicy {
    const parsed = parsePolicy(text, locale);
    if (!parsed.complete) return parsed;
    const { stated, maxConcurrentQuery, found, isFile } = parsed;
    onChange({ ...(found && { policy: stated }), ...(maxConcurrentQuery && { maxConcurrentQuery }) });
    if (isFile) setFile({ name, bytes, parsed });
    setRefused(undefined);
    return parsed;
  }

  function paste(text: string): void {
    setPasted({ text, parsed: text.trim() ? load(text, "lsb.params", new TextEncoder().encode(text)) : undefined });
  }

  async function drop(dropped: File): Promise<void> {
    const { name } = dropped;
    if (dropped.size > MAX_TEXT_LENGTH) return setRefused({ name, reasons: [t.fileTooLarge] });
    const parsed = load(await dropped.text(), name, new Uint8Array(await dropped.arrayBuffer()));
    if (!parsed.complete) setRefused({ name, reasons: reasonsOf(parsed) });
    else if (!parsed.found && !parsed.isFile) setRefused({ name, reasons: [t.fileEmpty] });
  }

  return (
    <Card title={t.line} description={t.reconfig}>
      {policy ? (
        <CodeBlock label={t.line} text={printLine(policy)} className="[&_pre]:whitespace-pre-wrap" />
      ) : (
        <p className="rounded-lg bg-sunken p-3 text-muted">{t.fixFields}</p>
      )}
      <FileDrop label={t.drop} onFile={drop}>
        <TextArea
          mono
          rows={2}
          label={t.paste}
          value={pasted.text}
          onChange={paste}
          error={pasted.parsed && reasonsOf(pasted.parsed).join(" ")}
          description={pasted.parsed?.found && t.pasted}
        />
      </FileDrop>
      {refused && (
        <Callout tone="danger" title={t.notLoaded(refused.name)}>
          {refused.reasons.map((reason) => (
            <p key={reason}>{reason}</p>
          ))}
        </Callout>
      )}
      {file && <FileDownload file={file} policy={policy} />}
    </Card>
  );
}

function FileDownload({ file, policy }: { file: LoadedFile; policy: StatedPolicy | undefined }): ReactElement {
  const t = useMessages(messages);
  // The file keeps its own MAX_CONCURRENT_QUERY, whatever the form says.
  const [conflict] = findConflicts(policy ?? {}, file.parsed.maxConcurrentQuery, useLocale());

  function save(): void {
    if (policy) download(file.name, writePolicy(file.bytes, policy), "application/octet-stream");
    toast(t.downloaded);
  }

  return (
    <Callout
      tone={conflict ? "warning" : "accent"}
      title={t.loaded(file.name)}
      actions={
        <Button icon={Download} isDisabled={!policy || conflict !== undefined} onPress={save}>
          {t.download}
        </Button>
      }
    >
      {!file.parsed.found && <p>{t.noPolicy}</p>}
      <p>{conflict?.message ?? t.downloadHelp}</p>
    </Callout>
  );
}
