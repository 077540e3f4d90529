import type { ReactElement } from "react";

/** A long host may break anywhere, but a port never does. */
export function ServerAddress({ host, port }: { host: string; port: number }): ReactElement {
  return (
    <span className="wrap-anywhere">
      {host}
      <span className="whitespace-nowrap">:{port}</span>
    </span>
  );
}
