import { useContext, useEffect, useState } from "react";
import { useLocale } from "../../../../i18n/locale.ts";
import { isLarge } from "../model/tree.ts";
import { type Review, reviewDraft } from "../review/review.ts";
import { SiteContext, useEditor } from "../state/editor-context.ts";

const TYPING_PAUSE_MS = 80;

/**
 * The editor's review waits for a longer pause, so as not to complain of half a word. Figures may follow sooner,
 * unless the draft is so large that reading it would hold up the next key.
 */
export function useEarlyReview(): Review {
  const { store } = useEditor();
  const site = useContext(SiteContext);
  const locale = useLocale();
  const [review, setReview] = useState(store.state.getState().review);
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const stops = [
      store.state.subscribe((state, before) => state.review !== before.review && setReview(state.review)),
      store.history.subscribe(({ present, run }) => {
        clearTimeout(timer);
        if (!run || isLarge(present.when)) return;
        timer = setTimeout(() => setReview(reviewDraft(present, site, locale)), TYPING_PAUSE_MS);
      }),
    ];
    setReview(store.state.getState().review);
    return () => {
      clearTimeout(timer);
      for (const stop of stops) stop();
    };
  }, [store, site, locale]);
  return review;
}
