import { SIDES, type Side } from "@usher/simulator";
import type { ReactElement } from "react";
import { useMessages } from "../../../../i18n/locale.ts";
import { SegmentedControl } from "../../../../ui/segmented-control.tsx";
import { messages } from "./messages.ts";

export function SideSwitch({ value, onChange }: { value: Side; onChange: (side: Side) => void }): ReactElement {
  const t = useMessages(messages);
  const options = SIDES.map((side) => ({ value: side, label: t.sides[side] }));
  return <SegmentedControl label={t.side} className="self-start" value={value} onChange={onChange} options={options} />;
}
