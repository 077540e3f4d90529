import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { ErrorState } from "./error-state.tsx";
import { LoadingState } from "./loading-state.tsx";

interface QueryStateProps<Data> {
  query: UseQueryResult<Data>;
  children: (data: Data) => ReactNode;
}

/** Loading, failed or loaded. A failed refresh is shown above the data, which stays mounted. */
export function QueryState<Data>({ query, children }: QueryStateProps<Data>): ReactNode {
  return (
    <>
      {query.isPending && <LoadingState />}
      {query.isError && <ErrorState error={query.error} onRetry={query.refetch} />}
      {query.data !== undefined && children(query.data)}
    </>
  );
}
