import { type ReactElement, type ReactNode, useEffect, useRef, useState } from "react";
import { ConfirmDialog } from "../../../ui/confirm-dialog.tsx";

export interface Removal {
  title: string;
  action: string;
  what: string;
  warning: string;
  remove: () => Promise<unknown>;
}

/** Asks before a row goes. Its button goes with it, so the list takes the focus and the keyboard goes on working. */
export function RemovableRows({
  children,
}: {
  children: (ask: (removal: Removal) => void) => ReactNode;
}): ReactElement {
  const list = useRef<HTMLDivElement>(null);
  const [removal, setRemoval] = useState<Removal>();
  const [hasRemoved, setHasRemoved] = useState(false);

  useEffect(() => {
    if (removal || !hasRemoved) return;
    list.current?.focus({ preventScroll: true });
    setHasRemoved(false);
  }, [removal, hasRemoved]);

  return (
    <div ref={list} tabIndex={-1} className="outline-none">
      {children(setRemoval)}
      {removal && (
        <ConfirmDialog
          title={removal.title}
          action={removal.action}
          onConfirm={() => removal.remove().then(() => setHasRemoved(true))}
          onClose={() => setRemoval(undefined)}
        >
          <p className="wrap-anywhere">{removal.what}</p>
          <p className="text-muted">{removal.warning}</p>
        </ConfirmDialog>
      )}
    </div>
  );
}
