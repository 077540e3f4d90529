import { useMutation, useQuery } from "@tanstack/react-query";
import { ChevronDown, Save, Trash2 } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useForm } from "react-hook-form";
import { json } from "../../../../api/client.ts";
import { useCan } from "../../../../api/session.ts";
import {
  api,
  type RunSettings,
  refreshLibrary,
  type SavedScenario,
  scenariosQuery,
} from "../../../../api/simulation.ts";
import { useMessages } from "../../../../i18n/locale.ts";
import { Button } from "../../../../ui/button.tsx";
import { CopyButton } from "../../../../ui/copy-button.tsx";
import { FormDialog } from "../../../../ui/form-dialog.tsx";
import { IconButton } from "../../../../ui/icon-button.tsx";
import { Menu, MenuItem } from "../../../../ui/menu.tsx";
import { TextField } from "../../../../ui/text-field.tsx";
import { toast, toastError } from "../../../../ui/toast.tsx";
import { useFormField } from "../../../../ui/use-form-field.ts";
import { useFormat } from "../../../../ui/use-format.ts";
import { messages } from "./messages.ts";

interface SaveScenarioDialogProps {
  onSave: (name: string) => Promise<void>;
  onClose: () => void;
}

function SaveScenarioDialog({ onSave, onClose }: SaveScenarioDialogProps): ReactElement {
  const t = useMessages(messages);
  const form = useForm({ defaultValues: { name: "" } });
  return (
    <FormDialog
      form={form}
      title={t.saveScenario}
      action={t.save}
      size="sm"
      onSubmit={({ name }) => onSave(name)}
      onClose={onClose}
    >
      <TextField autoFocus label={t.name} description={t.scenarioExplained} {...useFormField(form, "name")} />
    </FormDialog>
  );
}

interface ScenarioActionsProps {
  settings: RunSettings;
  /** The saved scenario that is shown, if one is. */
  scenario?: SavedScenario;
  onOpen: (scenario: SavedScenario) => void;
  onDeleted: () => void;
}

export function ScenarioActions({ settings, scenario, onOpen, onDeleted }: ScenarioActionsProps): ReactElement {
  const t = useMessages(messages);
  const format = useFormat();
  const canEdit = useCan("editor");
  const scenarios: SavedScenario[] = useQuery(scenariosQuery).data ?? [];
  const [isNaming, setNaming] = useState(false);

  async function save(name: string): Promise<void> {
    onOpen(await json(api.scenarios.$post({ json: { name, settings } })));
    await refreshLibrary();
  }

  async function restore({ id }: SavedScenario): Promise<void> {
    onOpen(await json(api.scenarios[":id"].restore.$post({ param: { id } })));
    await refreshLibrary();
  }

  const removal = useMutation({
    mutationFn: ({ id }: SavedScenario) => api.scenarios[":id"].$delete({ param: { id } }),
    onError: toastError,
    onSuccess(_answer, gone) {
      onDeleted();
      toast(t.scenarioDeleted(gone.name), {
        action: { label: t.undo, onAction: () => restore(gone).catch(toastError) },
      });
      return refreshLibrary();
    },
  });

  const trigger = (
    <Button className="max-w-72">
      <span className="truncate">{scenario ? t.scenarioNamed(scenario.name) : t.scenarios}</span>
      <ChevronDown />
    </Button>
  );
  return (
    <>
      {scenarios.length > 0 && (
        <Menu trigger={trigger}>
          {scenarios.map((each) => (
            <MenuItem
              key={each.id}
              description={`${each.createdBy} · ${format.dateTime(each.createdAt)}`}
              onAction={() => onOpen(each)}
            >
              {each.name}
            </MenuItem>
          ))}
        </Menu>
      )}
      {scenario && (
        <CopyButton size="md" label={t.copyLink} text={`${location.origin}/simulator?scenario=${scenario.id}`} />
      )}
      {canEdit && scenario && (
        <IconButton icon={Trash2} label={t.deleteScenario} onPress={() => removal.mutate(scenario)} />
      )}
      {canEdit && !scenario && (
        <Button icon={Save} onPress={() => setNaming(true)}>
          {t.saveScenario}
        </Button>
      )}
      {isNaming && <SaveScenarioDialog onSave={save} onClose={() => setNaming(false)} />}
    </>
  );
}
