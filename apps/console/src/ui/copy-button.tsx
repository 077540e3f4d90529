import { Check, Copy } from "lucide-react";
import { type ReactElement, useState } from "react";
import { useMessages } from "../i18n/locale.ts";
import { Button, type ButtonLook } from "./button.tsx";
import { messages } from "./messages.ts";
import { toast } from "./toast.tsx";

interface CopyButtonProps extends ButtonLook {
  text: string;
  label?: string;
}

const CONFIRMATION_MS = 2000;

export function CopyButton({ text, label, size = "sm", ...look }: CopyButtonProps): ReactElement {
  const t = useMessages(messages);
  const [isCopied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), CONFIRMATION_MS);
    } catch {
      toast(t.copyFailed, { tone: "danger" });
    }
  }

  return (
    <Button {...look} size={size} icon={isCopied ? Check : Copy} onPress={copy}>
      {isCopied ? t.copied : (label ?? t.copy)}
    </Button>
  );
}
