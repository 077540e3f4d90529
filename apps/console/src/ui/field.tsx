import type { ReactElement, ReactNode } from "react";
import { Label, Text } from "react-aria-components";
import { cx } from "./cx.ts";

/** What every field takes. */
export interface FieldProps {
  label: string;
  /** Leaves the label to screen readers, as in a table row. */
  hideLabel?: boolean;
  description?: ReactNode;
  error?: string;
  /** Advice that does not stop a save. */
  warning?: ReactNode;
  placeholder?: string;
  name?: string;
  isDisabled?: boolean;
  autoFocus?: boolean;
  onBlur?: () => void;
  className?: string;
}

interface FieldRootProps extends Pick<FieldProps, "name" | "isDisabled" | "autoFocus" | "onBlur"> {
  isInvalid: boolean;
  validationBehavior: "aria";
  className: string;
}

/** The props of a field's React Aria root. */
export function fieldRootProps({ name, isDisabled, autoFocus, onBlur, error, className }: FieldProps): FieldRootProps {
  return {
    name,
    isDisabled,
    autoFocus,
    onBlur,
    isInvalid: Boolean(error),
    validationBehavior: "aria",
    className: cx("field", className),
  };
}

/** The label above a control and the notes below it. */
export function FieldFrame({ field, children }: { field: FieldProps; children: ReactNode }): ReactElement {
  const { label, hideLabel, description, error, warning } = field;
  return (
    <>
      <Label className={hideLabel ? "sr-only" : "field-label"}>{label}</Label>
      {children}
      {error && (
        <Text slot="errorMessage" className="text-xs text-danger">
          {error}
        </Text>
      )}
      {!error && (warning || description) && (
        <Text slot="description" className={cx("text-xs", warning ? "text-warning" : "text-muted")}>
          {warning || description}
        </Text>
      )}
    </>
  );
}
