import { eachLine } from "../lines.ts";
import { checksum } from "./imported-ids.ts";
import type { Statement } from "./options-file.ts";

/** What some lines were written from. A `group` is one that Usher defines for its other lines. */
export interface Owner {
  kind: "rule" | "reservation" | "list" | "group";
  id: string;
}

/** Comments that name the owners of the next lines, as `# Usher: rule no-interns (2 lines, 1x4k9a)`. */
export interface Mark {
  owners: Owner[];
  statements: Statement[];
  /** The lines are as Usher wrote them. */
  isIntact: boolean;
}

export const BANNER = "# Usher writes the marked lines below. Change their rules in Usher.";
const MARK = /^# Usher: (rule|reservation|list|group) (\S+) \((\d{1,7}) lines?, (\w{6})\)$/;

const sumOf = (lines: readonly string[]): string => checksum(lines.join(" ").replace(/\s+/g, " "));

export const isMarking = (line: string): boolean => line === BANNER || MARK.test(line);

export function marked(owners: readonly Owner[], lines: readonly string[]): string[] {
  const seal = `${lines.length} ${lines.length === 1 ? "line" : "lines"}, ${sumOf(lines)}`;
  return [...owners.map(({ kind, id }) => `# Usher: ${kind} ${id} (${seal})`), ...lines];
}

export function readMarks(text: string, statements: readonly Statement[]): Mark[] {
  const found: { owners: Owner[]; first: number; count: number; sum: string }[] = [];
  let first = 0;
  eachLine(text, (line, number) => {
    const [, kind, id = "", count, sum = ""] = MARK.exec(line) ?? [];
    if (kind === undefined) return;
    while ((statements[first]?.line ?? Infinity) < number) first++;
    const [owner, last] = [{ kind, id } as Owner, found.at(-1)];
    if (last?.first === first && last.sum === sum) last.owners.push(owner);
    else found.push({ owners: [owner], first, count: Number(count), sum });
  });
  return found.map(({ owners, first, count, sum }, index) => {
    const following = statements.slice(first, Math.min(first + count, found[index + 1]?.first ?? Infinity));
    return { owners, statements: following, isIntact: sumOf(following.map(({ text }) => text)) === sum };
  });
}

/** The lines that Usher wrote from documents that it knows. A group is its own while no other line names it. */
export function ownStatements(
  { statements, marks }: { statements: readonly Statement[]; marks: readonly Mark[] },
  isKnown: (owner: Owner) => boolean,
): Set<Statement> {
  const intact = marks.filter(({ isIntact }) => isIntact);
  const ofRules = intact.filter(({ owners }) => owners.some(isKnown));
  const ofGroups = intact.filter(({ owners }) => owners[0]?.kind === "group");
  const all = new Set([...ofRules, ...ofGroups].flatMap((mark) => mark.statements));
  const words = new Set(statements.flatMap((each) => (all.has(each) ? [] : each.text.toLowerCase().split(/\s+/))));
  const unshared = ofGroups.filter(({ owners }) => !words.has(owners[0]?.id.toLowerCase() ?? ""));
  return new Set([...ofRules, ...unshared].flatMap((mark) => mark.statements));
}
