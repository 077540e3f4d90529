import { useQueries } from "@tanstack/react-query";
import { poolLabel } from "@usher/engine";
import type { ReactNode } from "react";
import { poolsQuery, reservationsQuery, rulesQuery } from "../../api/policy.ts";
import { Button } from "../../ui/button.tsx";
import { suggest } from "../../ui/suggest.ts";

const MOST_SHOWN = 5;

/** The history is searched by whole ids, so a part of one is offered the ids that hold it. */
export function SimilarIds({ text, onPick }: { text: string; onPick: (id: string) => void }): ReactNode {
  const [rules, reservations, inventory] = useQueries({ queries: [rulesQuery, reservationsQuery, poolsQuery] });
  const stored = [...(rules.data?.meta ?? []), ...(reservations.data?.meta ?? [])].filter(({ builtIn }) => !builtIn);
  const ids = [...stored.map(({ id }) => id), ...(inventory.data?.pools.map(poolLabel) ?? [])];
  return suggest(ids, text)
    .slice(0, MOST_SHOWN)
    .map(({ value }) => (
      <Button key={value} onPress={() => onPick(value)}>
        {value}
      </Button>
    ));
}
