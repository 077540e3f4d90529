import type { ReactElement } from "react";
import { useMessages } from "../i18n/locale.ts";
import { Button } from "./button.tsx";
import { messages } from "./messages.ts";

export function CancelButton(props: { onPress: () => void; autoFocus?: boolean }): ReactElement {
  return <Button {...props}>{useMessages(messages).cancel}</Button>;
}
