import { useMutation } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";
import { ApiError } from "../../../api/api-error.ts";
import { useLocale } from "../../../i18n/locale.ts";
import { useOverride } from "../../checks/use-override.tsx";
import type { Draft } from "../draft/draft.ts";
import type { Inventory } from "../review/inventory.ts";
import { errorsByField, type Review, reviewOf, type Saveable } from "../review/review.ts";
import type { EditorStore } from "../state/editor-store.ts";
import { JSON_FIELD } from "../state/typed-json.ts";
import { isNotFound, type Stored, saveDocument, type Version } from "./documents-api.ts";

interface SaveOptions {
  store: EditorStore;
  inventory: Inventory;
  /** `sent` is the draft as it was when the save began. */
  onSaved: (saved: Stored, sent: Draft) => void;
  onGone: () => void;
}

export interface Saving {
  save: (replaces: Version | undefined) => void;
  isPending: boolean;
  /** A failure that belongs to no field. */
  failure: unknown;
  /** What someone else saved first. */
  conflict: Stored | undefined;
  closeConflict: () => void;
  overrideDialog: ReactNode;
}

export function useSave({ store, inventory, onSaved, onGone }: SaveOptions): Saving {
  const locale = useLocale();
  const { withOverride, overrideDialog } = useOverride();
  const [conflict, setConflict] = useState<Stored>();
  const [failure, setFailure] = useState<unknown>();

  function showErrors(review: Review): void {
    store.state.setState({ review, showsBlanks: true });
    const [first] = review.errors.keys();
    if (first !== undefined) store.focus(first);
  }

  function explain(error: unknown, review: Review): void {
    if (isNotFound(error)) onGone();
    else if (!(error instanceof ApiError)) setFailure(error);
    else if (error.status === 412)
      setConflict({ document: error.problem.current as Saveable, etag: String(error.problem.etag) });
    else if (error.errors.some(({ path }) => path !== ""))
      showErrors({ ...review, errors: errorsByField(review.draft, error.errors) });
    else setFailure(error);
  }

  const { mutate, isPending } = useMutation({
    mutationFn: ({
      review,
      document,
      replaces,
    }: {
      review: Review;
      document: Saveable;
      replaces: Version | undefined;
    }) => withOverride((override) => saveDocument(review.draft.kind, document, replaces, override)),
    onSuccess: (saved, { review }) => saved && onSaved(saved, review.draft),
    onError: (error, { review }) => explain(error, review),
  });

  function save(replaces: Version | undefined): void {
    if (isPending) return;
    setConflict(undefined);
    setFailure(undefined);
    const review = reviewOf(store.draft, inventory, locale);
    if (store.drafts.getState().typedJson?.isApplied === false) store.focus(JSON_FIELD);
    else if (review.saveable === undefined) showErrors(review);
    else mutate({ review, document: review.saveable, replaces });
  }

  return { save, isPending, failure, conflict, closeConflict: () => setConflict(undefined), overrideDialog };
}
