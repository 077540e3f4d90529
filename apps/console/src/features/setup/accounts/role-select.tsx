import type { Role } from "@usher/server/contract";
import type { ReactElement } from "react";
import { useMessages } from "../../../i18n/locale.ts";
import type { FieldProps } from "../../../ui/field.tsx";
import { Select } from "../../../ui/select.tsx";
import { messages } from "./messages.ts";

interface RoleSelectProps<R extends Role> extends FieldProps {
  roles: readonly R[];
  value: R;
  onChange: (role: R) => void;
}

export function RoleSelect<R extends Role>({ roles, ...props }: RoleSelectProps<R>): ReactElement {
  const t = useMessages(messages);
  const options = roles.map((role) => ({ value: role, label: t.roles[role], description: t.roleHints[role] }));
  return <Select {...props} options={options} />;
}
