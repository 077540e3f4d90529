import { CircleAlert, CircleCheck, X } from "lucide-react";
import { type ReactElement, useEffect, useRef } from "react";
import { create } from "zustand";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { messages } from "./messages.ts";

interface ToastOptions {
  tone?: "success" | "danger";
  /** `autoFocus` is for when the control that had the focus is gone, as after a deletion. */
  action?: { label: string; onAction: () => void; autoFocus?: boolean };
}

interface Notice extends ToastOptions {
  id: number;
  message: string;
}

const MOST_SHOWN = 4;
const READING_MS = 5000;
const ACTING_MS = 20_000;

const useNotices = create<Notice[]>(() => []);
let lastId = 0;

export function toast(message: string, options: ToastOptions = {}): void {
  useNotices.setState((notices) => [...notices, { id: ++lastId, message, ...options }].slice(-MOST_SHOWN), true);
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { tone: "danger" });
}

function dismiss(id: number): void {
  useNotices.setState((notices) => notices.filter((notice) => notice.id !== id), true);
}

function Toast({ id, message, tone, action }: Notice): ReactElement {
  const t = useMessages(messages);
  const box = useRef<HTMLDivElement>(null);
  const lifetime = action || tone === "danger" ? ACTING_MS : READING_MS;

  useEffect(() => {
    const timer = setInterval(() => box.current?.matches(":hover, :has(:focus-visible)") || dismiss(id), lifetime);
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
      className="popover flex w-96 items-center gap-2 py-2 pr-2 pl-3"
    >
      {tone === "danger" ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-success" />}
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
      className="fixed bottom-4 left-4 z-60 flex flex-col gap-2"
    >
      {useNotices().map((notice) => (
        <Toast key={notice.id} {...notice} />
      ))}
    </section>
  );
}
