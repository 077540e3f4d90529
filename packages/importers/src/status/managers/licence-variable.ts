// Every scheduler hook loads this as it starts, so it must not import the managers' readers.
import type { LicenceManager } from "@usher/engine";

/**
 * DSLS has none, since its clients find their server in a file. Nor has LS-DYNA: sites write `LSTC_LICENSE_SERVER`
 * in several forms, and no manual at hand says which holds a port.
 */
const VARIABLES: Partial<Record<LicenceManager, (vendor: string) => string>> = {
  flexlm: (vendor) => `${vendor.toUpperCase()}_LICENSE_FILE`,
  rlm: (vendor) => `${vendor}_LICENSE`,
  lmx: (vendor) => `${vendor.toUpperCase()}_LICENSE_PATH`,
};

/**
 * The variable that sends a vendor's programs to a `port@host`. Without one, Usher counts and does not steer.
 * A server that names no manager is taken for FlexLM's.
 */
export function licenceVariable(manager: LicenceManager | undefined, vendor: string): string | undefined {
  return VARIABLES[manager ?? "flexlm"]?.(vendor.replace(/\W/g, "_"));
}
