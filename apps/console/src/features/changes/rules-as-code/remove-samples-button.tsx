import { useMutation, useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { json } from "../../../api/client.ts";
import { policyApi, poolsQuery, reservationsQuery, rulesQuery } from "../../../api/policy.ts";
import { useCan } from "../../../api/session.ts";
import { useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { toast, toastError } from "../../../ui/toast.tsx";
import { messages } from "./messages.ts";

const someIsSample = ({ meta }: { meta: { sample: boolean }[] }): boolean => meta.some(({ sample }) => sample);

/** Asks nothing first, since only unedited samples go and the history can bring them back. */
export function RemoveSamplesButton(): ReactNode {
  const t = useMessages(messages);
  const canEdit = useCan("editor");
  const found = [
    useQuery({ ...rulesQuery, select: someIsSample, refetchOnMount: false }),
    useQuery({ ...reservationsQuery, select: someIsSample, refetchOnMount: false }),
    useQuery({ ...poolsQuery, select: ({ samples }) => samples.length > 0, refetchOnMount: false }),
  ];
  const remove = useMutation({
    async mutationFn() {
      const { writePolicy } = await import("../../policy/draft/write-policy.ts");
      const { edits } = await json(policyApi.samples.removal.$get());
      if (await writePolicy(({ query, headers }) => policyApi.samples.$delete({ query }, { headers }), { edits }))
        toast(t.removed);
    },
    onError: toastError,
  });

  if (!canEdit || !found.some(({ data }) => data)) return null;
  return (
    <Button size="sm" isPending={remove.isPending} onPress={() => remove.mutate()}>
      {t.removeSamples}
    </Button>
  );
}
