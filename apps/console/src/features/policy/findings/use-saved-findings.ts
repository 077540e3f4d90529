import { keepPreviousData, useQuery } from "@tanstack/react-query";
import type { Analysis, Finding } from "@usher/analysis";
import { json } from "../../../api/client.ts";
import { useLocale } from "../../../i18n/locale.ts";
import { analysisApi } from "./findings-api.ts";

export type SavedFindings = ReadonlyMap<`${Finding["subject"]}:${string}`, Finding[]>;

const NONE: SavedFindings = new Map();

function byItem({ findings }: Analysis): SavedFindings {
  const filed = new Map<`${Finding["subject"]}:${string}`, Finding[]>();
  for (const finding of findings) {
    // A conflict is as much one rule's as the other's; a rule that shadows another is itself sound.
    const isMutual = finding.code !== "Shadowed" && finding.code !== "DistributionOverridden";
    for (const id of isMutual ? finding.ruleIds : finding.ruleIds.slice(0, 1)) {
      const ofItem = filed.get(`${finding.subject}:${id}`) ?? [];
      ofItem.push(finding);
      filed.set(`${finding.subject}:${id}`, ofItem);
    }
  }
  return filed;
}

/** The stored set's findings by `rule:<id>` and `reservation:<id>`, the gravest first. */
export function useSavedFindings(): SavedFindings {
  const { data } = useQuery({
    queryKey: ["findings", "saved", useLocale()],
    queryFn: (): Promise<Analysis> => json(analysisApi.findings.$get()),
    select: byItem,
    placeholderData: keepPreviousData,
  });
  return data ?? NONE;
}
