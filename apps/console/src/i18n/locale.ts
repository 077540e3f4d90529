import type { Locale } from "@usher/engine";
import { create } from "zustand";

export const LANGUAGE_TAGS: Record<Locale, string> = { en: "en-GB", ja: "ja-JP" };

const STORAGE_KEY = "usher.locale";

function preferredLocale(): Locale {
  const wishes = [localStorage.getItem(STORAGE_KEY) ?? "", ...navigator.languages];
  return wishes.map((tag) => tag.split("-")[0]).find((language) => language === "en" || language === "ja") ?? "en";
}

const useLocaleStore = create<Locale>(preferredLocale);

export const currentLocale = useLocaleStore.getState;
export const onLocaleChange = useLocaleStore.subscribe;

export function setLocale(locale: Locale): void {
  useLocaleStore.setState(locale, true);
  localStorage.setItem(STORAGE_KEY, locale);
}

export function useLocale(): Locale {
  return useLocaleStore();
}

export function useMessages<Catalog>(messages: Record<Locale, Catalog>): Catalog {
  return messages[useLocale()];
}
