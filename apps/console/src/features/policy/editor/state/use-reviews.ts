import { useEffect } from "react";
import { useLocale } from "../../../../i18n/locale.ts";
import type { Site } from "../review/site.ts";
import type { EditorStore } from "./editor-store.ts";

const TYPING_PAUSE_MS = 300;

/** Keeps the store's review up to date. A review reads the whole draft, so it waits for a pause in typing. */
export function useReviews(store: EditorStore, site: Site): void {
  const locale = useLocale();
  useEffect(() => {
    const update = (): void => void store.review(site, locale);
    let timer = setTimeout(update);
    const unsubscribe = store.history.subscribe(({ run }) => {
      clearTimeout(timer);
      timer = setTimeout(update, run ? TYPING_PAUSE_MS : 0);
    });
    return () => {
      unsubscribe();
      clearTimeout(timer);
    };
  }, [store, site, locale]);
}
