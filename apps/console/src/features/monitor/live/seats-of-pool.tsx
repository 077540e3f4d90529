import type { PoolName } from "@usher/engine";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import { PoolLink } from "../../../ui/pool-link.tsx";
import { messages } from "./messages.ts";

export function SeatsOfPool({ of }: { of: PoolName & { seats: number } }): ReactElement {
  const [before, after] = useMessages(messages).seatsAroundPool(of.seats);
  return (
    <>
      {before}
      <PoolLink pool={of} />
      {after}
    </>
  );
}
