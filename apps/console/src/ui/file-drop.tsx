import { Upload } from "lucide-react";
import { type DragEvent, type ReactElement, type ReactNode, useState } from "react";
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

export function FileDrop({ label, onFile, onFiles, accept, children }: FileDropProps): ReactElement {
  const t = useMessages(messages);
  const [isOver, setOver] = useState(false);

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  }

  function take(given: FileList | null): void {
    const files = [...(given ?? [])];
    if (!files[0]) return;
    onFile?.(files[0]);
    onFiles?.(files);
  }

  function drop(event: DragEvent): void {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    setOver(false);
    take(event.dataTransfer.files);
  }

  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the button inside does the same from the keyboard
    <div
      onDragOver={hover}
      onDragLeave={() => setOver(false)}
      onDrop={drop}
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
