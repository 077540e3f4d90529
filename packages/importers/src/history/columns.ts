import { type DurationUnit, unitNamed } from "../time/durations.ts";

/** The names that each field goes by, best first, in lower case and without spaces or punctuation. */
const NAMES = {
  submit:
    "submit submitted submittime submittedat requested requestedat requesttime atms at timestamp datetime time when 投入日時 日時 時刻",
  feature: "feature featurename licence license licencename licensename product フィーチャー ライセンス",
  user: "user username login owner userid ユーザー ユーザー名",
  start:
    "start started starttime startedat startdate begin checkout checkouttime checkedout out 開始 開始日時 開始時刻",
  end: "end ended endtime endedat enddate finish finished finishtime stop checkin checkintime checkedin in 終了 終了日時 終了時刻",
  duration: "duration elapsed elapsedtime runtime walltime 所要時間 利用時間",
  vendor: "vendor vendorname vendordaemon daemon isv ベンダー",
  seats: "seats seatsrequested count licences licenses tokens quantity qty シート シート数",
  clientHost: "clienthost submithost host hostname client machine computer workstation ホスト ホスト名",
  groups: "groups usergroups group usergroup グループ",
  queue: "queue partition キュー",
  project: "project account プロジェクト",
  clientAddress: "clientaddress ip ipaddress clientip",
  wait: "wait waittime queuetime queuems 待ち時間",
  date: "date day startdate 日付 開始日",
  endDate: "enddate 終了日",
} as const;

export type Field = keyof typeof NAMES;
export const FIELDS = Object.keys(NAMES) as Field[];

/** The header of each field's column. An empty name says that the field has none. */
export type ColumnMapping = Partial<Record<Field, string>>;

export function plainName(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const NAME_LISTS = new Map(FIELDS.map((field) => [field, NAMES[field].split(" ")]));
const ALL_NAMES = new Set([...NAME_LISTS.values()].flat());
const SPAN = /^(duration|elapsed|runtime|walltime|所要時間|利用時間|wait|queue|待ち時間)?(?:time)?(?:in)?(.+)$/;

/** The unit in a header such as `Duration (min)`, `durationMs` or `hours`. */
export function unitOfColumn(header: string): DurationUnit | undefined {
  return unitNamed(SPAN.exec(plainName(header))?.[2] ?? "");
}

/** How well a header names a field: 0 is best, and -1 is not at all. */
function rank(field: Field, header: string): number {
  const name = plainName(header);
  const names = NAME_LISTS.get(field) ?? [];
  if (names.includes(name)) return names.indexOf(name);
  if ((field !== "duration" && field !== "wait") || name.length < 4 || !unitOfColumn(header)) return -1;
  return /^(?:wait|queue|待ち)/.test(name) === (field === "wait") ? names.length : -1;
}

export function isKnownColumn(header: string): boolean {
  if (header.length > 64) return false;
  return ALL_NAMES.has(plainName(header)) || rank("duration", header) >= 0 || rank("wait", header) >= 0;
}

/** Completes a mapping with the columns whose names say what they hold. */
export function suggestColumns(header: string[], given: ColumnMapping = {}): ColumnMapping {
  const mapping = { ...given };
  const taken = new Set(Object.values(given).map(plainName));
  const free = header.filter((name) => isKnownColumn(name) && !taken.has(plainName(name)));
  for (const field of FIELDS) {
    const [best] = free.filter((name) => rank(field, name) >= 0).sort((a, b) => rank(field, a) - rank(field, b));
    if (best !== undefined) mapping[field] ??= best;
  }
  return mapping;
}

/** What a request cannot do without, and the mapping lacks. */
export function missingColumns(mapping: ColumnMapping): ("time" | "feature" | "user")[] {
  const has = { time: mapping.submit || mapping.start || mapping.date, feature: mapping.feature, user: mapping.user };
  return (["time", "feature", "user"] as const).filter((need) => !has[need]);
}
