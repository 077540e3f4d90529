import {
  byId,
  describeUnsayable,
  hasOptionsFile,
  type OptionsManager,
  type Reservation,
  type Rule,
  whyNotForDesktops,
} from "@usher/engine";
import { isNoOne } from "@usher/engine/users";
import { excerpt } from "../../lines.ts";
import { isImportedId } from "../imported-ids.ts";
import { importableIn } from "../made.ts";
import type { Owner } from "../marks.ts";
import { type OpenedFile, type OptionsSource, openOptions } from "../reading.ts";
import { AccessLines } from "./access-lines.ts";
import { editText } from "./edit-text.ts";
import { canHold } from "./format.ts";
import { KeptLines, type Past } from "./kept-lines.ts";
import { messages } from "./messages.ts";
import { NewLines } from "./new-lines.ts";
import { type Reach, Reaches } from "./reach.ts";
import { SeatLines } from "./seat-lines.ts";

export interface OptionsExport extends OptionsSource {
  past?: Past;
}

/** A rule or reservation that is meant for the file, and is not in it. */
export interface Left {
  kind: "rule" | "reservation";
  id: string;
  reason: string;
}

export interface ExportedOptions {
  manager: OptionsManager;
  text: string;
  changed: boolean;
  left: Left[];
}

const denies = ({ document }: Reach): boolean =>
  "then" in document && document.then.some(({ kind }) => kind === "Deny");

/** Whom the document reaches, or why no file of this manager can have it. */
function judge(document: Rule | Reservation, file: OpenedFile, reaches: Reaches): Reach | string {
  const wording = messages[file.locale];
  const unsayable = whyNotForDesktops(document, reaches.lists);
  if (unsayable) return wording.cannotSay(describeUnsayable(unsayable, file.locale));
  const reach = reaches.of(document);
  if (reach.ignoresCase && !reaches.foldsUsers) return wording.anyCase;
  const { byFeature, elsewhere } = reach;
  const features = [...byFeature].flatMap(([feature, users]) => (isNoOne(users) ? [] : feature));
  const others = isNoOne(elsewhere) ? [] : file.pools.map(({ feature }) => feature);
  const users = [elsewhere, ...byFeature.values()].flatMap(({ names }) =>
    [...names].flatMap((key) => reaches.spellingsOf(key)),
  );
  const bad = [...users, ...features, ...others].find((name) => !canHold(name, file.dialect.isRlm));
  return bad === undefined ? reach : wording.badName(excerpt(bad, 60));
}

/**
 * Writes the rules and reservations that are meant for desktops into a vendor's options file, which may be empty.
 * Throws `ImportFirst`, or an `ImportError` for another kind of file.
 */
export function exportOptions(input: string, settings: OptionsExport): ExportedOptions {
  const { vendor, current, past = { imported: [], deleted: [] } } = settings;
  const file = openOptions(input, settings, { mayBeEmpty: true });
  const kept = new KeptLines(file, current, past);
  const reaches = new Reaches(file, current);
  const servers = file.pools.flatMap((pool) => pool.servers).filter(({ manager }) => manager);
  const isForeign = !settings.manager && servers.length > 0 && !servers.some(hasOptionsFile);
  const meant = [...current.rules.toSorted(byId), ...current.reservations.toSorted(byId)].filter(
    (each) => each.enabled && each.desktops && reaches.concerns(each),
  );
  const judged = new Map(
    meant.map((each) => [each, isForeign ? messages[file.locale].otherManager : judge(each, file, reaches)]),
  );
  const sayable = [...judged.values()].filter((each) => typeof each !== "string");

  for (;;) {
    const standing = new Set<unknown>(Array.from(kept.standing.keys(), ({ value }) => value));
    const unwritten = sayable.filter(({ document }) => !standing.has(document));
    const out = new NewLines(file, kept, reaches);
    const standingDenials = sayable.filter((reach) => standing.has(reach.document) && denies(reach));
    new AccessLines(out, unwritten.filter(denies), standingDenials).write();
    const seats = new SeatLines(out, kept);
    seats.write(unwritten.filter((reach) => !denies(reach)));

    const met = [...kept.standing].flatMap(([{ value }, lines]) =>
      typeof judged.get(value) === "object" ? lines.filter((each) => "who" in each && seats.meets(each)) : [],
    );
    if (met.length > 0) {
      kept.drop(new Set(met.map(({ line }) => line)));
      continue;
    }

    // Without a mark, the next import would delete an imported rule that has no line, or undo the edits to a list.
    const unplaced = importableIn(current).filter(({ kind, id, value }) =>
      kind === "list" ? kept.strayLists.has(id) : isImportedId(vendor, id) && !standing.has(value),
    );
    const text = editText(input, file.statements, kept, out.lines(unplaced satisfies Owner[]));
    const left = [...judged].flatMap(([document, verdict]): Left[] => {
      const reason = typeof verdict === "string" ? verdict : out.left.get(verdict);
      const kind = "then" in document ? "rule" : "reservation";
      return reason === undefined || standing.has(document) ? [] : [{ kind, id: document.id, reason }];
    });
    return { manager: file.manager, text, changed: text !== input, left };
  }
}
