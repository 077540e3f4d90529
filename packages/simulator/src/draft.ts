import { type Edit, reservationSchema, ruleSchema, textSchema, translated } from "@usher/engine";
import * as z from "zod";
import { messages } from "./messages.ts";

/** A short way to write the edit of one rule or reservation. `replaces` is an id to leave out. */
export const draftSchema = z
  .strictObject({
    rule: ruleSchema.optional(),
    reservation: reservationSchema.optional(),
    replaces: textSchema.optional(),
  })
  .refine(
    ({ rule, reservation }) => (rule === undefined) !== (reservation === undefined),
    translated((locale) => messages[locale].oneDraft),
  );

export type Draft = z.output<typeof draftSchema>;

export function editsFromDraft({ rule, reservation, replaces }: Draft): Edit[] {
  const value = rule ?? reservation;
  const edit = { kind: rule ? "rule" : "reservation", id: value?.id, value } as Edit;
  return replaces && replaces !== edit.id ? [{ kind: edit.kind, id: replaces, value: null }, edit] : [edit];
}
