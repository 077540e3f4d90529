import { type FileUse, importMessages } from "@usher/importers";
import { X } from "lucide-react";
import type { ReactElement } from "react";
import { ApiError } from "../../../api/api-error.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Badge } from "../../../ui/badge.tsx";
import { Button } from "../../../ui/button.tsx";
import { Paged } from "../../../ui/paged.tsx";
import { Select } from "../../../ui/select.tsx";
import { messages } from "./messages.ts";
import { type PickedFiles, suits } from "./picked-files.ts";

const ENCODINGS = [
  "UTF-8",
  "Windows-1252",
  "Shift_JIS",
  "EUC-JP",
  "UTF-16LE",
  "UTF-16BE",
  "Windows-1250",
  "Windows-1251",
  "GB18030",
  "Big5",
  "EUC-KR",
].map((label) => ({ value: label.toLowerCase(), label }));

interface FileListProps {
  picked: PickedFiles;
  /** Files of any other use are marked as passed over. */
  wanted?: FileUse;
  /** The server's refusal, which may be of an encoding that goes wrong only further down a file. */
  failure?: Error | null;
}

/** Says what each file was recognised as. */
export function FileList({ picked, wanted, failure }: FileListProps): ReactElement | null {
  const t = useMessages(messages);
  const wording = useMessages(importMessages);
  const asksEncoding = failure instanceof ApiError && failure.problem.question === "encoding";
  if (picked.files.length === 0) return null;
  // What needs a look comes first.
  const files = picked.files.toSorted((a, b) => Number(!a.problem) - Number(!b.problem));
  return (
    <Paged items={files} first={10}>
      {(shown) => (
        <ul aria-label={t.files} className="divide-y rounded-lg border">
          {shown.map((each) => {
            const { key, name, found, use, encoding, needsEncoding } = each;
            const problem = each.problem ?? (wanted && !suits(each, wanted) ? wording.wanted[wanted] : undefined);
            return (
              <li key={key} className="flex items-start gap-2 py-1.5 pr-1.5 pl-3">
                <div className="flex min-w-0 flex-1 flex-col gap-1 pt-0.5">
                  <p className="flex flex-wrap items-center gap-x-2 wrap-anywhere">
                    <span className="font-medium">{name}</span>
                    {found?.kind && <Badge tone={problem ? "neutral" : "accent"}>{wording.kinds[found.kind]}</Badge>}
                    {found?.kind === "status" && use === "history" && !wanted && <Badge>{t.asHistory}</Badge>}
                    {problem && <Badge tone="warning">{t.passedOver}</Badge>}
                  </p>
                  {problem && (
                    <p role="alert" className="text-xs text-muted">
                      {problem}
                    </p>
                  )}
                  {(needsEncoding || encoding || (asksEncoding && failure.problem.file === name)) && (
                    <Select
                      className="max-w-56"
                      label={t.encoding}
                      options={ENCODINGS}
                      value={encoding ?? null}
                      onChange={(chosen) => picked.setEncoding(each, chosen)}
                    />
                  )}
                </div>
                <Button
                  variant="ghost"
                  size="sm"
                  icon={X}
                  aria-label={t.remove(name)}
                  onPress={() => picked.remove([each])}
                />
              </li>
            );
          })}
        </ul>
      )}
    </Paged>
  );
}
