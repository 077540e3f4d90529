import { type ComponentType, type ReactNode, useEffect, useState } from "react";
import { currentLocale } from "../i18n/locale.ts";
import { messages } from "./messages.ts";
import { toastError } from "./toast.tsx";

export function reportUnloaded(): void {
  toastError(messages[currentLocale()].notLoaded);
}

/**
 * A component whose script is fetched when it is first shown:
 * `onDemand(async () => (await import("./import-dialog.tsx")).ImportDialog)`.
 * Unlike React's `lazy`, a failed fetch leaves the page, and the unsaved work on it, as it is.
 */
export function onDemand<Props extends object>(load: () => Promise<ComponentType<Props>>): (props: Props) => ReactNode {
  let loaded: ComponentType<Props> | undefined;
  return function OnDemand(props: Props): ReactNode {
    const [Component, setComponent] = useState(() => loaded);
    useEffect(() => {
      load().then((component) => {
        loaded = component;
        setComponent(() => component);
      }, reportUnloaded);
    }, []);
    return Component && <Component {...props} />;
  };
}
