import { CircleAlert, CircleCheck, TriangleAlert, X } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { create } from "zustand";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { messages } from "./messages.ts";

interface ToastOptions {
  tone?: keyof typeof ICONS;
  /** `autoFocus` is for when the control that had the focus is gone, as after a deletion. */
  action?: { label: string; onAction: () => void; autoFocus?: boolean };
}

interface Notice extends ToastOptions {
  id: number;
  message: string;
}

const ICONS = {
  success: <CircleCheck className="text-success" />,
  warning: <TriangleAlert className="text-warning" />,
  danger: <CircleAlert className="text-danger" />,
};
const MOST_SHOWN = 4;
const READING_MS = 5000;
const ACTING_MS = 20_000;

const useNotices = create<Notice[]>(() => []);
let lastId = 0;

export function toast(message: string, options: ToastOptions = {}): void {
  const id = ++lastId;
  // Newer notices push out older ones, but never one that still offers an Undo.
  const isKept = (notice: Notice): boolean => notice.action !== undefined || notice.id > id - MOST_SHOWN;
  useNotices.setState((notices) => [{ id, message, ...options }, ...notices.filter(isKept)], true);
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { tone: "danger" });
}

function dismiss(id: number): void {
  useNotices.setState((notices) => notices.filter((notice) => notice.id !== id), true);
}

function Toast({ id, message, tone = "success", action }: Notice): ReactElement {
  const t = useMessages(messages);
  const box = useRef<HTMLDivElement>(null);
  const lifetime = action || tone !== "success" ? ACTING_MS : READING_MS;

  useEffect(() => {
    const timer = setInterval(
      () => box.current?.parentElement?.matches(":hover, :has(:focus-visible)") || dismiss(id),
      lifetime,
    );
    return () => clearInterval(timer);
  }, [id, lifetime]);

  function act(): void {
    dismiss(id);
    action?.onAction();
  }

  return (
    <div
      ref={box}
      role={tone === "danger" ? "alert" : undefined}
      className="popover pointer-events-auto flex shrink-0 items-center gap-2 py-2 pr-2 pl-3"
    >
      {ICONS[tone]}
      <p className="min-w-0 flex-1 wrap-anywhere">{message}</p>
      {action && (
        <Button size="sm" autoFocus={action.autoFocus} onPress={act}>
          {action.label}
        </Button>
      )}
      <Button variant="ghost" size="sm" icon={X} aria-label={t.dismiss} onPress={() => dismiss(id)} />
    </div>
  );
}

export function Toasts(): ReactElement {
  const t = useMessages(messages);
  return (
    // As a top layer it is still announced, and usable, while a dialog is open.
    <section
      data-react-aria-top-layer
      aria-label={t.notifications}
      aria-live="polite"
      className="pointer-events-none fixed bottom-0 left-0 z-60 flex max-h-[50vh] w-104 max-w-full flex-col-reverse gap-2 overflow-y-auto p-4"
    >
      {useNotices().map((notice) => (
        <Toast key={notice.id} {...notice} />
      ))}
    </section>
  );
}
