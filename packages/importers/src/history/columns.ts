import { type DurationUnit, unitNamed } from "../time/durations.ts";

/** The names that each field goes by, best first, in lower case and without spaces or punctuation. */
const NAMES = {
  submit:
    "submit submitted submittime submittedat requested requestedat requesttime atms at timestamp datetime time when 投入日時 投入時刻 要求日時 日時 時刻",
  feature:
    "feature featurename licence license licencename licensename product フィーチャー フィーチャ フィーチャー名 機能 機能名 ライセンス ライセンス名 製品 製品名",
  user: "user username login owner userid ユーザー ユーザ ユーザー名 ユーザ名 ユーザーid ユーザid 利用者 利用者名 使用者",
  start:
    "start started starttime startedat startdate begin checkout checkouttime checkedout out 開始 開始日時 開始時刻 開始時間 利用開始 チェックアウト",
  end: "end ended endtime endedat enddate finish finished finishtime stop checkin checkintime checkedin in 終了 終了日時 終了時刻 終了時間 利用終了 チェックイン",
  duration: "duration elapsed elapsedtime runtime walltime 所要時間 利用時間 使用時間 実行時間",
  vendor: "vendor vendorname vendordaemon daemon isv ベンダー ベンダ ベンダー名",
  seats:
    "seats seatsrequested count licences licenses tokens quantity qty seatsused seatcount licencesused licensesused licencecount licensecount oflicences oflicenses numberoflicences numberoflicenses numlicences numlicenses ofseats numberofseats tokensused シート シート数 ライセンス数 本数 数量",
  clientHost:
    "clienthost submithost host hostname client machine computer workstation ホスト ホスト名 クライアント 端末 端末名 マシン名",
  groups: "groups usergroups group usergroup グループ グループ名",
  queue: "queue partition キュー キュー名",
  project: "project account プロジェクト プロジェクト名",
  clientAddress: "clientaddress ip ipaddress clientip ipアドレス",
  wait: "wait waittime queuetime queuems 待ち時間",
  date: "date day startdate 日付 開始日",
  endDate: "enddate 終了日",
  eligible: "eligible eligibletime 実行可能日時",
  job: "jobid job jobidraw ジョブid ジョブ番号 ジョブ",
  priority: "priority 優先度",
  timeLimit: "timelimit runlimit 制限時間",
  giveUp: "giveup giveupafter",
} as const;

export type Field = keyof typeof NAMES;
export const FIELDS = Object.keys(NAMES) as Field[];

/** The header of each field's column, or its number as in `#3`. An empty name says that the field has none. */
export type ColumnMapping = Partial<Record<Field, string>>;

export function plainName(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const NAME_LISTS = new Map(FIELDS.map((field) => [field, NAMES[field].split(" ")]));
const ALL_NAMES = new Set([...NAME_LISTS.values()].flat());
/** How the header of each field that holds a length of time begins, before its unit. */
const SPANS: Partial<Record<Field, string>> = {
  duration: "(?:duration|elapsed|runtime|walltime|所要時間|利用時間|使用時間|実行時間)?",
  wait: "(?:recordedwait|wait|queue|待ち時間)",
  timeLimit: "(?:timelimit|runlimit|制限時間)",
  giveUp: "(?:giveup(?:after)?)",
};
const SPAN_HEADERS = new Map(
  Object.entries(SPANS).map(([field, start]) => [field as Field, new RegExp(`^${start}(?:time)?(?:in)?(.+)$`)]),
);

/** The unit in a header such as `Duration (min)`, `timeLimitMs` or `hours`. */
export function unitInHeader(header: string, fields = [...SPAN_HEADERS.keys()]): DurationUnit | undefined {
  const name = plainName(header);
  // Slurm's raw figures are seconds, but for this one.
  if (name === "timelimitraw" && fields.includes("timeLimit")) return "minutes";
  return fields.map((field) => unitNamed(SPAN_HEADERS.get(field)?.exec(name)?.[1] ?? "")).find(Boolean);
}

/** How well a header names a field: 0 is best, and -1 is not at all. */
function rank(field: Field, header: string): number {
  const name = plainName(header);
  const names = NAME_LISTS.get(field) ?? [];
  if (names.includes(name)) return names.indexOf(name);
  return name.length >= 4 && unitInHeader(header, [field]) ? names.length : -1;
}

export function isKnownColumn(header: string): boolean {
  if (header.length > 64) return false;
  const name = plainName(header);
  return ALL_NAMES.has(name) || (name.length >= 4 && unitInHeader(header) !== undefined);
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
  const has = {
    time: mapping.submit || mapping.eligible || mapping.start || mapping.date,
    feature: mapping.feature,
    user: mapping.user,
  };
  return (["time", "feature", "user"] as const).filter((need) => !has[need]);
}
