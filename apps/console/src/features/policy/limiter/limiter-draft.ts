import { hasStatus } from "../../../api/api-error.ts";
import type { Kept } from "../draft/use-draft.ts";
import { type LimiterRevision, saveSettings } from "./api.ts";
import { type LimiterDraft, mergeForms, type SettingsForm, sameSettings, toForm, toSettings } from "./settings-form.ts";

type Saved = LimiterDraft["base"];

/** Nothing once the form is back at what is saved, unless a save is under way: then going back is a change too. */
export function withChange(
  draft: LimiterDraft | undefined,
  part: Partial<SettingsForm>,
  saved: Saved,
  isSaving: boolean,
): LimiterDraft | undefined {
  const isSaved = (form: SettingsForm): boolean => sameSettings(toSettings(form), saved.settings);
  const form = { ...(draft?.form ?? toForm(saved.settings)), ...part };
  if (!isSaving && isSaved(form)) return undefined;
  return { form, base: draft && !isSaved(draft.form) ? draft.base : saved };
}

/** The draft's own changes, laid over what someone else has saved since. */
export function onTopOf({ form, base }: LimiterDraft, saved: Saved): LimiterDraft {
  return { form: mergeForms(toForm(base.settings), form, toForm(saved.settings)), base: saved };
}

/** Keeps what was typed meanwhile. Nothing if someone else saved first: the page then shows what they saved. */
export async function saveKept(
  kept: Kept<LimiterDraft>,
  onSaved: (revision: LimiterRevision) => void,
): Promise<LimiterRevision | undefined> {
  const sent = kept.get();
  if (sent === undefined) return undefined;
  try {
    const revision = await saveSettings(toSettings(sent.form), sent.base.revision);
    onSaved(revision);
    const now = kept.get();
    kept.set(now && now !== sent ? { ...now, base: revision } : undefined);
    return revision;
  } catch (error) {
    if (!hasStatus(error, 412)) throw error;
    return undefined;
  }
}
