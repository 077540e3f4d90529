import { create } from "zustand";

export const THEME_CHOICES = ["system", "light", "dark"] as const;
type ThemeChoice = (typeof THEME_CHOICES)[number];
type Theme = Exclude<ThemeChoice, "system">;

const STORAGE_KEY = "usher.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

function applyTheme(choice: ThemeChoice): { choice: ThemeChoice; theme: Theme } {
  const systemTheme = systemIsDark.matches ? "dark" : "light";
  const theme = choice === "system" ? systemTheme : choice;
  document.documentElement.dataset.theme = theme;
  return { choice, theme };
}

const useThemeStore = create(() =>
  applyTheme(THEME_CHOICES.find((choice) => choice === localStorage.getItem(STORAGE_KEY)) ?? "system"),
);

systemIsDark.addEventListener("change", () => useThemeStore.setState(({ choice }) => applyTheme(choice)));

export function chooseTheme(choice: ThemeChoice): void {
  useThemeStore.setState(applyTheme(choice));
  localStorage.setItem(STORAGE_KEY, choice);
}

export function useThemeChoice(): ThemeChoice {
  return useThemeStore((state) => state.choice);
}

/** The theme in force, for what is drawn on a canvas. */
export function useTheme(): Theme {
  return useThemeStore((state) => state.theme);
}
