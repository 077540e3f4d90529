import { Languages, Moon, Sun } from "lucide-react";
import type { ReactElement } from "react";
import { setLocale, useLocale, useMessages } from "../i18n/locale.ts";
import { IconButton } from "../ui/icon-button.tsx";
import { Menu, MenuItem } from "../ui/menu.tsx";
import { chooseTheme, THEME_CHOICES, useTheme, useThemeChoice } from "../ui/theme.ts";
import { messages } from "./messages.ts";

export function LanguageMenu(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  return (
    <Menu trigger={<IconButton icon={Languages} label={t.language} />} selectionMode="single" selectedKeys={[locale]}>
      <MenuItem id="en" lang="en" onAction={() => setLocale("en")}>
        English
      </MenuItem>
      <MenuItem id="ja" lang="ja" onAction={() => setLocale("ja")}>
        日本語
      </MenuItem>
    </Menu>
  );
}

export function ThemeMenu(): ReactElement {
  const t = useMessages(messages);
  const icon = useTheme() === "dark" ? Moon : Sun;
  const chosen = useThemeChoice();
  return (
    <Menu trigger={<IconButton icon={icon} label={t.theme} />} selectionMode="single" selectedKeys={[chosen]}>
      {THEME_CHOICES.map((choice) => (
        <MenuItem key={choice} id={choice} onAction={() => chooseTheme(choice)}>
          {t.themes[choice]}
        </MenuItem>
      ))}
    </Menu>
  );
}
