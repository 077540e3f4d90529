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
import type { ClipboardEvent, ReactElement } from "react";
import { create } from "zustand";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Callout } from "../../../ui/callout.tsx";
import { Card } from "../../../ui/card.tsx";
import { CodeBlock } from "../../../ui/code-block.tsx";
import { download } from "../../../ui/download.ts";
import { FileDrop } from "../../../ui/file-drop.tsx";
import { TextArea } from "../../../ui/text-area.tsx";
import { toast } from "../../../ui/toast.tsx";
import { messages } from "./messages.ts";
import type { SettingsForm } from "./settings-form.ts";

interface ParamsCardProps {
  /** Undefined while the form has errors. */
  policy: StatedPolicy | undefined;
  onChange: (change: Partial<SettingsForm>) => void;
}

interface LoadedFile {
  name: string;
  bytes: Uint8Array;
  parsed: ParsedPolicy;
}

/** What the user gave last: text in the box, or a dropped file. Each takes the place of the one before. */
interface Source {
  text: string;
  /** A text area turns CRLF into LF, so the clipboard's own line ending is kept for the download. */
  isCrlf?: boolean;
  parsedText?: ParsedPolicy;
  file?: LoadedFile;
  refused?: { name: string; reasons: string[] };
}

// Outside the page, like the form's draft, so that a visit to another page loses nothing.
const useSource = create<Source>(() => ({ text: "" }));
const setSource = (source: Source): void => useSource.setState(source, true);

function noteLineEnding({ clipboardData }: ClipboardEvent): void {
  const pasted = clipboardData.getData("text/plain");
  if (pasted.includes("\n")) useSource.setState({ isCrlf: pasted.includes("\r\n") });
}

export function ParamsCard({ policy, onChange }: ParamsCardProps): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { text, parsedText, file, refused } = useSource();

  const describeProblems = ({ problems }: ParsedPolicy): string[] =>
    problems.map((each) => describeProblem(each, locale));

  /** Values that merely conflict are loaded too: the form marks them, and is the easier place to fix them. */
  function load(name: string, bytes: Uint8Array): { parsed: ParsedPolicy; file?: LoadedFile } {
    const parsed = parsePolicy(new TextDecoder().decode(bytes), locale);
    if (!parsed.complete) return { parsed };
    const { stated, maxConcurrentQuery, found, isFile } = parsed;
    // A whole file without the setting has no bound. A single line says nothing of it.
    onChange({ ...(found && { policy: stated }), ...((isFile || maxConcurrentQuery) && { maxConcurrentQuery }) });
    return { parsed, file: isFile ? { name, bytes, parsed } : undefined };
  }

  function paste(typed: string): void {
    if (typed.trim() === "") {
      setSource({ text: typed });
      return;
    }
    const { isCrlf } = useSource.getState();
    const loaded = load("lsb.params", new TextEncoder().encode(isCrlf ? typed.replaceAll("\n", "\r\n") : typed));
    setSource({ text: typed, isCrlf, parsedText: loaded.parsed, file: loaded.file });
  }

  async function drop(dropped: File): Promise<void> {
    const { name } = dropped;
    const refuse = (reasons: string[]): void => setSource({ text: "", refused: { name, reasons } });
    if (dropped.size > MAX_TEXT_LENGTH) return refuse([t.fileTooLarge]);
    const loaded = load(name, new Uint8Array(await dropped.arrayBuffer()));
    if (!loaded.parsed.complete) refuse(describeProblems(loaded.parsed));
    else if (!loaded.parsed.found && !loaded.file) refuse([t.fileEmpty]);
    else setSource({ text: "", file: loaded.file });
  }

  return (
    <Card title={t.line} description={t.reconfig}>
      {policy ? (
        <CodeBlock label={t.line} text={printLine(policy)} className="[&_pre]:whitespace-pre-wrap" />
      ) : (
        <p className="rounded-lg bg-sunken p-3 text-muted">{t.fixFields}</p>
      )}
      <FileDrop label={t.drop} onFile={drop}>
        <div className="w-full" onPasteCapture={noteLineEnding}>
          <TextArea
            mono
            rows={2}
            label={t.paste}
            value={text}
            onChange={paste}
            error={parsedText && describeProblems(parsedText).join(" ")}
            description={parsedText?.found && t.pasted}
          />
        </div>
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
