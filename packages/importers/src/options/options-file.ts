import { eachStatement, isReadable, MAX_RECORD_LENGTH } from "../lines.ts";

const GROUP_TYPES = ["GROUP", "HOST_GROUP", "INTERNET_GROUP"];
const TYPES = ["USER", "HOST", "DISPLAY", "INTERNET", "PROJECT", "NOPROJECT", ...GROUP_TYPES];

/** Who a line is about. `type` is in capitals, and empty where the line could not be read that far. */
interface Who {
  type: string;
  name: string;
}

export type Effect = "include" | "exclude" | "max" | "exempt" | "reserve";

export interface OptionLine {
  line: number;
  text: string;
}

export interface Restriction extends OptionLine {
  kind: Effect;
  /** Undefined for every feature of the vendor. */
  feature: string | undefined;
  /** It is about some of the feature's licences only, such as one version. */
  isQualified: boolean;
  who: Who;
  /** A line takes one name. These follow it all the same. */
  moreNames: string[];
  seats: number;
}

export interface GroupLine extends OptionLine, Who {
  kind: "group";
  members: string[];
}

/** `setting` is for the server alone, as a timeout is. */
export type Statement = Restriction | GroupLine | (OptionLine & { kind: "foldsCase" | "setting" | "unreadable" });

export interface OptionsFile {
  statements: Statement[];
  /** It has words that only RLM knows, or writes its types in lower case as RLM's manual does. */
  looksLikeRlm: boolean;
}

const KEYWORDS = new Map<string, { kind: Effect; takes: ("seats" | "feature" | "entitlement")[] }>([
  ["INCLUDE", { kind: "include", takes: ["feature"] }],
  ["INCLUDEALL", { kind: "include", takes: [] }],
  ["INCLUDE_ENTITLEMENT", { kind: "include", takes: ["entitlement"] }],
  ["EXCLUDE", { kind: "exclude", takes: ["feature"] }],
  ["EXCLUDEALL", { kind: "exclude", takes: [] }],
  ["MAX", { kind: "max", takes: ["seats", "feature"] }],
  ["EXEMPT_MAX", { kind: "exempt", takes: ["feature"] }],
  ["EXEMPTALL_MAX", { kind: "exempt", takes: [] }],
  ["RESERVE", { kind: "reserve", takes: ["seats", "feature"] }],
]);

const SETTINGS =
  /^(?:TIMEOUT(?:ALL)?|LINGER|(?:REPORT|DEBUG|NO)LOG|\w*(?:BORROW|ROAM|ENTITLEMENT|OVERDRAFT|REPORTLOG)\w*|AUTOMATIC_REREAD|FQDN_MATCHING|DAEMON_SELECT_TIMEOUT|ACTIVATION_\w+|MAX_CONNECTIONS|PRIORITY|EXPRESS|ROTATE|AUTO_ROLLOVER|USER|TIMEZONE|MINREMOVE|CLIENT_CACHE|NO_OLD_RLMUTIL|LOGFILE|GROUPCASEINSENSITIVE)$/;
const RLM_WORDS =
  /^(?:INTERNET_GROUP|EXEMPT\w+|\w*ROAM\w*|PRIORITY|EXPRESS|ROTATE|AUTO_ROLLOVER|NO_OLD_RLMUTIL|NOPROJECT|ID=\d+)$/i;

/** RLM keeps the passwords of its own users in the file. On a continued line, `USER ana` is whom a rule is about. */
export const PASSWORD_RECORD = /^[ \t]*USER[ \t]+[^\s:]+[ \t:]+(?!id=)[^\s\\#].*$/gim;

/** Up to a comment. Quotes hold a feature together with its qualifiers. */
function splitWords(text: string): string[] {
  const composed = text.normalize();
  if (!/["#]/.test(composed)) return composed.split(/\s+/);
  const words: string[] = composed.match(/(?:"[^"]*"|[^\s"])+/g) ?? [];
  const comment = words.findIndex((word) => word.startsWith("#"));
  return (comment < 0 ? words : words.slice(0, comment)).map((word) => word.replaceAll('"', ""));
}

/** An INCLUDE or an exemption that is only partly readable is kept, since to forget it would make a rule stricter. */
function readRestriction(keyword: string, words: string[], { line, text }: OptionLine): Statement | undefined {
  const { kind, takes } = KEYWORDS.get(keyword) ?? {};
  if (!kind || !takes) return undefined;
  const seats = takes.includes("seats") ? (words.shift() ?? "") : "0";
  const [feature, qualifier] = takes.includes("feature") ? (words.shift() ?? "").split(/[: ]/, 2) : [];
  const hasEntitlement = takes.includes("entitlement") && words.shift() !== undefined;
  const hasId = /^id=/i.test(words.at(-1) ?? "") && words.pop() !== undefined;
  const [typeWord = "", name = "", ...moreNames] = words;
  const type = typeWord.toUpperCase().replace("USER_GROUP", "GROUP");
  const isWhole =
    TYPES.includes(type) && (name !== "" || type === "NOPROJECT") && feature !== "" && /^\d{1,9}$/.test(seats);
  if (!isWhole && kind !== "include" && kind !== "exempt") return { kind: "unreadable", line, text };
  const who = { type: isWhole ? type : "", name };
  const isQualified = qualifier !== undefined || hasId || hasEntitlement;
  return { kind, line, text, feature: feature || undefined, isQualified, who, moreNames, seats: Number(seats) };
}

function readStatement(all: string[], place: OptionLine): Statement {
  const first = all[0]?.toUpperCase() ?? "";
  const keyword = first === "USER_GROUP" ? "GROUP" : first;
  const name = all[1];
  if (GROUP_TYPES.includes(keyword) && name) {
    return { kind: "group", line: place.line, text: place.text, type: keyword, name, members: all.slice(2) };
  }
  if (keyword === "GROUPCASEINSENSITIVE" && name?.toUpperCase() === "ON") return { kind: "foldsCase", ...place };
  return (
    readRestriction(keyword, all.slice(1), place) ?? {
      kind: SETTINGS.test(keyword) ? "setting" : "unreadable",
      ...place,
    }
  );
}

/** Reads the lines of a FlexLM or RLM options file. */
export function readOptionsFile(text: string): OptionsFile {
  const file: OptionsFile = { statements: [], looksLikeRlm: false };
  // First, so that no stray backslash above can make a password part of another line.
  eachStatement(text.replace(PASSWORD_RECORD, "USER"), (statement, line) => {
    const words = statement.length > MAX_RECORD_LENGTH ? [] : splitWords(statement);
    const read = readStatement(words.every((word) => word !== "" && isReadable(word, 256)) ? words : [], {
      line,
      text: statement,
    });
    file.statements.push(read);
    const isLowerCase = "who" in read && words.includes(read.who.type.toLowerCase()) && !words.includes(read.who.type);
    file.looksLikeRlm ||=
      isLowerCase ||
      RLM_WORDS.test(words[0] ?? "") ||
      words[0] === "USER" ||
      ("who" in read && RLM_WORDS.test(words.at(-1) ?? ""));
  });
  return file;
}
