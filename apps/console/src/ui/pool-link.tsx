import { Link } from "@tanstack/react-router";
import { type PoolName, poolLabel } from "@usher/engine";
import type { ReactElement } from "react";

/** The page finds its pool by `vendor:feature`, so any colon inside a label will do to split it. */
export function poolAddress(pool: PoolName | string): { to: "/pools/$vendor/$feature"; params: PoolName } {
  const to = "/pools/$vendor/$feature";
  if (typeof pool !== "string") return { to, params: { vendor: pool.vendor, feature: pool.feature } };
  const colon = pool.indexOf(":", 1);
  return { to, params: { vendor: pool.slice(0, colon), feature: pool.slice(colon + 1) } };
}

/** A pool's name, leading to its page. */
export function PoolLink({ pool }: { pool: PoolName | string }): ReactElement {
  return (
    <Link {...poolAddress(pool)} className="link wrap-anywhere">
      {typeof pool === "string" ? pool : poolLabel(pool)}
    </Link>
  );
}
