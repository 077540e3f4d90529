import type { ActionKind } from "@usher/engine";
import {
  ArrowRightToLine,
  Ban,
  ChartPie,
  Gauge,
  Hourglass,
  ListOrdered,
  type LucideIcon,
  Repeat,
  Scale,
  ServerOff,
  Star,
} from "lucide-react";

export const ACTION_ICONS: Record<ActionKind, LucideIcon> = {
  Cascade: ListOrdered,
  RoundRobin: Repeat,
  WeightedRoundRobin: Scale,
  Prefer: Star,
  SendTo: ArrowRightToLine,
  KeepOff: ServerOff,
  Deny: Ban,
  Throttle: Gauge,
  Wait: Hourglass,
  Limit: ChartPie,
};
