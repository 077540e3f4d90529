import { useEffect } from "react";
import { useLocale } from "../../../i18n/locale.ts";
import type { Inventory } from "../review/inventory.ts";
import { reviewOf } from "../review/review.ts";
import type { EditorStore } from "./editor-store.ts";

const TYPING_PAUSE_MS = 300;

/** Keeps the store's review up to date. A review reads the whole draft, so it waits for a pause in typing. */
export function useReviews(store: EditorStore, inventory: Inventory): void {
  const locale = useLocale();
  useEffect(() => {
    function update(): void {
      const { review: last } = store.state.getState();
      const review = reviewOf(store.draft, inventory, locale);
      // The dry run and the analysis start again whenever `triable` is a new object.
      store.state.setState({ review: last.draft === review.draft ? { ...review, triable: last.triable } : review });
    }
    let timer = setTimeout(update);
    const unsubscribe = store.drafts.subscribe(({ history }, before) => {
      if (history.present === before.history.present) return;
      clearTimeout(timer);
      timer = setTimeout(update, history.run ? TYPING_PAUSE_MS : 0);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [store, inventory, locale]);
}
