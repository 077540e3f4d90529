import { ChevronDown, LayoutTemplate } from "lucide-react";
import type { ReactElement } from "react";
import { useLocale, useMessages } from "../../../i18n/locale.ts";
import { Button } from "../../../ui/button.tsx";
import { Menu, MenuItem } from "../../../ui/menu.tsx";
import { toastError } from "../../../ui/toast.tsx";
import { messages } from "./messages.ts";
import { toContent } from "./model/rule-draft.ts";
import { TEMPLATE_NAMES, type TemplateName } from "./model/templates.ts";
import { templateDocument } from "./saving/opening.ts";
import { useEditor } from "./state/editor-context.ts";

/** Replaces the draft, undoably, and goes to the first blank that the template leaves. */
export function TemplateMenu(): ReactElement {
  const t = useMessages(messages);
  const locale = useLocale();
  const { store } = useEditor();

  async function apply(name: TemplateName): Promise<void> {
    const template = await templateDocument(name, locale);
    const { id } = store.draft.values;
    const isOwnId = id !== "" && !TEMPLATE_NAMES.some((each) => id.startsWith(each));
    store.replace({ ...store.draft, ...toContent("rule", isOwnId ? { ...template, id } : template) });
    store.review();
    if (!store.focusFirstError()) store.focus("id");
  }

  const trigger = (
    <Button icon={LayoutTemplate}>
      {t.templates}
      <ChevronDown className="size-3.5 text-muted" />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {TEMPLATE_NAMES.map((name) => (
        <MenuItem
          key={name}
          description={t.templateNames[name].description}
          onAction={() => apply(name).catch(toastError)}
        >
          {t.templateNames[name].title}
        </MenuItem>
      ))}
    </Menu>
  );
}
