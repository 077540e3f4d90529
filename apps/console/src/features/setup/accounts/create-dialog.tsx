import type { Role } from "@usher/server/contract";
import { type ReactElement, useState } from "react";
import { useForm } from "react-hook-form";
import { useMessages } from "../../../i18n/locale.ts";
import { FormDialog } from "../../../ui/form-dialog.tsx";
import { TextField } from "../../../ui/text-field.tsx";
import { useFormField } from "../../../ui/use-form-field.ts";
import { refreshAccounts } from "./accounts-api.ts";
import { messages } from "./messages.ts";
import { RoleSelect } from "./role-select.tsx";
import { type Secret, SecretDialog } from "./secret-dialog.tsx";

interface CreateDialogProps<R extends Role> {
  title: string;
  nameHint: string;
  submitLabel: string;
  roles: readonly R[];
  initialRole: R;
  create: (account: { name: string; role: R }) => Promise<Secret>;
  onClose: () => void;
}

/** Asks for a name and a role, then shows the link or token that was made for them. */
export function CreateDialog<R extends Role>(props: CreateDialogProps<R>): ReactElement {
  const { title, nameHint, submitLabel, roles, initialRole, create, onClose } = props;
  const t = useMessages(messages);
  const form = useForm<{ name: string; role: Role }>({ defaultValues: { name: "", role: initialRole } });
  const name = useFormField(form, "name");
  const role = useFormField(form, "role");
  const [secret, setSecret] = useState<Secret>();
  if (secret) return <SecretDialog secret={secret} onClose={onClose} />;

  async function submit(account: { name: string; role: Role }): Promise<Secret> {
    const made = await create({ name: account.name, role: account.role as R });
    await refreshAccounts();
    return made;
  }

  return (
    <FormDialog
      form={form}
      title={title}
      action={submitLabel}
      size="sm"
      onSubmit={submit}
      onDone={setSecret}
      onClose={onClose}
    >
      <TextField autoFocus label={t.name} description={nameHint} {...name} />
      <RoleSelect<Role> label={t.role} description={t.roleHints[role.value]} roles={roles} {...role} />
    </FormDialog>
  );
}
