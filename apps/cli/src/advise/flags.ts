import type { Grouping } from "@usher/advice";
import type { HistoryFlags } from "../input/history-flags.ts";

export interface AdviseFlags extends HistoryFlags {
  rules?: string;
  pools?: string;
  overtake?: string;
  demand: string;
  json?: boolean;
}

export interface SeatFlags extends AdviseFlags {
  pool?: string;
  server?: string;
  percentile: string;
  wait: string;
  desktops: string;
  price?: string;
  csv?: boolean;
  days?: string;
  url: string;
}

export interface UsageFlags extends AdviseFlags {
  by: Grouping;
  csv?: boolean;
  from?: string;
  to?: string;
  url: string;
}
