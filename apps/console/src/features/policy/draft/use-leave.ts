import { type NavigateOptions, useNavigate } from "@tanstack/react-router";
import { useEffect, useState } from "react";

/** Leaves a finished draft's page: for the proposal that it was saved to, if any. */
export function useLeave(): (proposal: { id: string } | undefined, otherwise: NavigateOptions) => void {
  const navigate = useNavigate();
  const [exit, setExit] = useState<NavigateOptions>();
  // An effect, so that a save which ends after the person has left does not pull them back.
  useEffect(() => {
    if (exit) void navigate(exit);
  }, [exit, navigate]);
  return (proposal, otherwise) => setExit(proposal ? { to: "/proposals/$id", params: { id: proposal.id } } : otherwise);
}
