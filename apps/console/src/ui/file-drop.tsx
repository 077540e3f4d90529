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
  onFile: (file: File) => void;
  /** Extensions or media types, for the file chooser. */
  accept?: string[];
  /** A TextArea to paste into, if wanted. */
  children?: ReactNode;
}

export function FileDrop({ label, onFile, accept, children }: FileDropProps): ReactElement {
  const t = useMessages(messages);
  const [isOver, setOver] = useState(false);

  function hover(event: DragEvent): void {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    setOver(true);
  }

  function drop(event: DragEvent): void {
    const [file] = event.dataTransfer.files;
    if (!file) return;
    event.preventDefault();
    setOver(false);
    onFile(file);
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
        <FileTrigger acceptedFileTypes={accept} onSelect={(files) => files?.[0] && onFile(files[0])}>
          <Button icon={Upload}>{t.chooseFile}</Button>
        </FileTrigger>
      </div>
      {children}
    </div>
  );
}
