import { Upload } from "lucide-react";
import { type ReactElement, type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { FileTrigger } from "react-aria-components";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { cx } from "./cx.ts";
import { messages } from "./messages.ts";

interface FileDropProps {
  /** What to drop, such as "Drop a status report here". */
  label: string;
  onFile?: (file: File) => void;
  /** In place of `onFile`, where several may be given at once. */
  onFiles?: (files: File[]) => void;
  /** Extensions or media types, for the file chooser. */
  accept?: string[];
  /** A TextArea to paste into, if wanted. */
  children?: ReactNode;
}

/** Those on the page, the newest last. A dialog's is newer than that of the page behind it. */
const zones: object[] = [];

/** Takes files that are dropped anywhere in the window, since a browser leaves the page for one that misses. */
export function FileDrop({ label, onFile, onFiles, accept, children }: FileDropProps): ReactElement {
  const t = useMessages(messages);
  const [isOver, setOver] = useState(false);

  function take(given: FileList | null): void {
    const files = [...(given ?? [])];
    if (!files[0]) return;
    onFile?.(files[0]);
    onFiles?.(files);
  }

  const takeDropped = useEffectEvent(take);
  useEffect(() => {
    const listening = new AbortController();
    zones.push(listening);
    function follow(event: DragEvent): void {
      if (zones.at(-1) !== listening || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setOver(event.type === "dragover");
      if (event.type === "drop") takeDropped(event.dataTransfer.files);
    }
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      window.addEventListener(type, follow, { signal: listening.signal, capture: true });
    }
    return () => {
      listening.abort();
      zones.splice(zones.indexOf(listening), 1);
    };
  }, []);

  return (
    <div
      className={cx(
        "flex flex-col gap-3 rounded-lg border border-dashed p-4",
        isOver ? "border-accent bg-accent-soft" : "border-line-strong",
      )}
    >
      <div className="flex flex-wrap items-center justify-center gap-3 py-2 text-muted">
        {label}
        <FileTrigger acceptedFileTypes={accept} allowsMultiple={Boolean(onFiles)} onSelect={take}>
          <Button icon={Upload}>{onFiles ? t.chooseFiles : t.chooseFile}</Button>
        </FileTrigger>
      </div>
      {children}
    </div>
  );
}
