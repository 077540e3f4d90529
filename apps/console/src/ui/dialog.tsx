import { useRouter } from "@tanstack/react-router";
import { X } from "lucide-react";
import type { FormEvent, ReactElement, ReactNode } from "react";
import { useEffect, useEffectEvent } from "react";
import { Dialog as AriaDialog, Heading, Modal, ModalOverlay } from "react-aria-components";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { cx } from "./cx.ts";
import { messages } from "./messages.ts";

interface DialogProps {
  title: string;
  /** Open by default, for `{isOpen && <Dialog … />}`. */
  isOpen?: boolean;
  onClose: () => void;
  /** Called by Enter in a field, and by a `type="submit"` button. */
  onSubmit?: () => void;
  /** The buttons, the main one last. */
  footer?: ReactNode;
  size?: keyof typeof WIDTHS;
  role?: "dialog" | "alertdialog";
  children: ReactNode;
}

const WIDTHS = { sm: "max-w-md", md: "max-w-xl", lg: "max-w-3xl", xl: "max-w-5xl" };

/** Back and Forward can stay on the same page, which would keep its dialog. One that the address itself opens is gone by then. */
function useCloseOnBack(isOpen: boolean, onClose: () => void): void {
  const router = useRouter();
  const close = useEffectEvent(onClose);
  useEffect(() => {
    if (!isOpen) return;
    let hasTravelled = false;
    const stops = [
      router.history.subscribe(({ action }) => {
        hasTravelled = action.type !== "PUSH" && action.type !== "REPLACE";
      }),
      router.subscribe("onResolved", () => hasTravelled && close()),
    ];
    return () => {
      for (const stop of stops) stop();
    };
  }, [router, isOpen]);
}

export function Dialog({
  title,
  isOpen = true,
  onClose,
  onSubmit,
  footer,
  size = "md",
  role,
  children,
}: DialogProps): ReactElement {
  const t = useMessages(messages);
  useCloseOnBack(isOpen, onClose);

  function submit(event: FormEvent): void {
    event.preventDefault();
    // React events cross portals, so a form round the dialog would be submitted too.
    event.stopPropagation();
    onSubmit?.();
  }

  return (
    <ModalOverlay
      isOpen={isOpen}
      onOpenChange={onClose}
      className="fixed inset-0 z-50 flex items-start justify-center bg-[#0b0d14]/50 px-2 pt-[6vh] sm:px-6 sm:pt-[10vh]"
    >
      <Modal className={cx("w-full rounded-xl border bg-raised shadow-2xl", WIDTHS[size])}>
        <AriaDialog role={role} className="outline-none">
          <form noValidate onSubmit={submit} className="flex max-h-[82vh] flex-col">
            <div className="flex items-center justify-between gap-4 pt-4 pr-3 pb-2 pl-5">
              <Heading slot="title" className="min-w-0 text-base font-semibold wrap-anywhere">
                {title}
              </Heading>
              <Button variant="ghost" size="sm" icon={X} aria-label={t.close} onPress={onClose} />
            </div>
            <div className="flex flex-col gap-4 overflow-y-auto px-5 pt-1 pb-5 *:shrink-0">{children}</div>
            {footer && <div className="flex flex-wrap items-center justify-end gap-2 border-t px-5 py-3">{footer}</div>}
          </form>
        </AriaDialog>
      </Modal>
    </ModalOverlay>
  );
}
