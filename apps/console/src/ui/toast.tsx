import { CircleAlert, CircleCheck, X } from "lucide-react";
import type { ReactElement } from "react";
import {
  Text,
  UNSTABLE_Toast as Toast,
  UNSTABLE_ToastContent as ToastContent,
  UNSTABLE_ToastQueue as ToastQueue,
  UNSTABLE_ToastRegion as ToastRegion,
} from "react-aria-components";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { messages } from "./messages.ts";

interface ToastOptions {
  tone?: "success" | "danger";
  action?: {
    label: string;
    onAction: () => void /** For when the control that had the focus is gone. */;
    autoFocus?: boolean;
  };
}

const queue = new ToastQueue<ToastOptions & { message: string }>({ maxVisibleToasts: 4 });

const READING_MS = 5000;
const ACTING_MS = 20_000;

export function toast(message: string, options: ToastOptions = {}): void {
  queue.add({ message, ...options }, { timeout: options.action || options.tone === "danger" ? ACTING_MS : READING_MS });
}

export function toastError(error: unknown): void {
  toast(error instanceof Error ? error.message : String(error), { tone: "danger" });
}

export function Toasts(): ReactElement {
  const t = useMessages(messages);
  return (
    <ToastRegion queue={queue} className="fixed bottom-4 left-4 z-60 flex flex-col-reverse gap-2 outline-none">
      {({ toast: item }) => {
        const { message, tone, action } = item.content;
        function act(): void {
          queue.close(item.key);
          action?.onAction();
        }
        return (
          <Toast toast={item} className="popover flex w-96 items-center gap-1 py-2 pr-2 pl-3">
            <ToastContent className="flex min-w-0 flex-1 items-center gap-2">
              {tone === "danger" ? <CircleAlert className="text-danger" /> : <CircleCheck className="text-success" />}
              <Text slot="title" className="wrap-anywhere">
                {message}
              </Text>
            </ToastContent>
            {action && (
              <Button size="sm" autoFocus={action.autoFocus} onPress={act}>
                {action.label}
              </Button>
            )}
            <Button slot="close" variant="ghost" size="sm" icon={X} aria-label={t.close} />
          </Toast>
        );
      }}
    </ToastRegion>
  );
}
