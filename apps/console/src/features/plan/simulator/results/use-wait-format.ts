import { simulatorWording } from "@usher/simulator";
import { useMessages } from "../../../../i18n/locale.ts";
import { useFormat } from "../../../../ui/use-format.ts";

/** Null is the wait of jobs of which none started. */
export function useWaitFormat(): (ms: number | null) => string {
  const { neverStarted } = useMessages(simulatorWording);
  const { duration } = useFormat();
  return (ms) => (ms === null ? neverStarted : duration(ms));
}
