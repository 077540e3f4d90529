import { create } from "zustand";
import { persist } from "zustand/middleware";

/** The yearly price of a seat, by `vendor:feature`. It is no part of the policy, and stays in this browser. */
export const useSeatPrices = create(
  persist((): Partial<Record<string, number | null>> => ({}), { name: "usher.seat-prices" }),
);
