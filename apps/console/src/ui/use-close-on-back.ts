import { useRouter } from "@tanstack/react-router";
import { useEffect, useEffectEvent } from "react";

/** Back and Forward can stay on the same page, which would keep its dialog. One that the address itself opens is gone by then. */
export function useCloseOnBack(isOpen: boolean, onClose: () => void): void {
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
