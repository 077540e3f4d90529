import { countOf, plural } from "@usher/engine";
import { excerpt } from "../lines.ts";
import { digits, listed } from "../phrases.ts";

export const SACCT_FIELDS =
  "JobID,User,Group,Account,Partition,Submit,Eligible,Start,End,Timelimit,Priority,NodeList,AllocTRES,ReqTRES";

const en = {
  noCheckouts: "The log has no checkout, and no denial for lack of seats, so there is nothing to replay.",
  noLicences: {
    sacct:
      "No job here asks for a licence. Slurm records them only where AccountingStorageTRES lists each one, as in license/matlab.",
    "lsb-acct": "No job here reserves a licence, as rusage[matlab=1] does.",
  },
  noRows: "The table has no row to replay.",
  tooManyRequests: (limit: number): string =>
    `The history has more than ${countOf(limit, "request")}. Import a shorter period.`,
  answerTooLarge: "The answer would be too large to hold. Import a shorter period.",
  needsStartDate: "The log has no line with a full date. Give the date of its first line.",
  needsColumns: (fields: string[], header: string[]): string =>
    `Say which column holds: ${fields.join(", ")}. The columns are: ${listed(header, ", ")}.`,
  needsSacctColumns: (fields: string[]): string =>
    `The sacct output lacks ${fields.join(", ")}. Run: sacct -a -X -P -o ${SACCT_FIELDS}`,
  noSuchColumn: (name: string, header: string[]): string =>
    `There is no column “${name}”. The columns are: ${listed(header, ", ")}.`,
  needsDateOrder: (line: number, value: string): string =>
    `Line ${line}: “${value}” could have its day or its month first, and the other dates do not settle it. Give the date order.`,
  needsDurationUnit: (line: number, value: string): string =>
    `Line ${line}: the duration “${value}” has no unit, and its column names none. Give the unit.`,
  needsLicences: (names: string[]): string => `Say which vendor each of these belongs to: ${names.join(", ")}.`,
  sameColumns: (field: string, names: string[]): string =>
    `Several columns have one name. Say which holds ${field}: ${listed(names, ", ")}.`,
  rowTooLong: (line: number, limit: number): string =>
    `Line ${line}: the row has more than ${countOf(limit, "character")}, or a quote that is never closed.`,
  aboveHeader: (line: number): string => `it stands above the header, which is line ${line}`,
  brokenQuote: (line: number): string => `Line ${line}: a quoted value is not closed where it should be.`,
  badCell: (column: string, value: string): string => `“${value}” cannot be read as ${column}`,
  emptyCell: (column: string): string => `${column} is empty`,
  cellCount: (found: number, expected: number): string => `it has ${countOf(found, "value")} for ${expected} columns`,
  timesOutOfOrder: "its times run backwards",
  assumedStartDate: (day: string): string =>
    `The log has no dated line, so it is taken to begin today, ${day}. Rules about days or dates need its real start date.`,
  assumedYear: (day: string): string =>
    `The log has no year, so it is taken to begin on ${day}. Rules about days or dates need its real start date.`,
  datedByNeighbour: (day: string, file: string): string =>
    `The log has no dated line. By its place beside ${file || "another"}, it begins on ${day}.`,
  ownTimeZone: (offset: string, zone: string): string =>
    `The log says that its clock is UTC${offset}, which ${zone} never is, so that offset is used. Give its zone to follow daylight saving.`,
  notAllowed: (n: number): string => `${countOf(n, "denial")} left out: the cause was not a lack of seats.`,
  overMax: (n: number): string =>
    `${countOf(n, "denial")} by a MAX line ${plural(n, "counts", "count")} as demand. Import the options file, or a replay has no MAX and serves them.`,
  untiedSuites: (suites: string[]): string =>
    `No pool draws on these suites, so their components count as independent: ${listed(suites, ", ")}. Import the licence file first.`,
  assumedGroups: (found: number, users: number): string =>
    `${found.toLocaleString("en")} of ${countOf(users, "desktop user")} got today's groups, from their latest job or from Usher's host.`,
  overlap: (n: number): string => `${countOf(n, "record")} appeared more than once, and counted once.`,
  desktops: (kept: number, ofJobs: number): string =>
    `${countOf(kept, "request")} seen at the licence server belong to no job, and count as desktops. ${countOf(ofJobs, "other")} belonged to jobs, and counted once.`,
  notLicences: (names: string[]): string =>
    `These resources are in no pool, and were taken not to be licences: ${listed(names, ", ")}.`,
  jobsNotAsking: (n: number): string =>
    `${countOf(n, "job")} left out: held, or still waiting for nodes, they never asked for seats.`,
  asksAt: ({
    value,
    waited,
    waitedForLicences,
  }: {
    value: string;
    waited: number;
    waitedForLicences: number;
  }): string =>
    `Jobs ask for their seats ${value === "start" ? "as they start, as where they wait for nodes" : "once eligible, as where they wait for licences"}. Of ${countOf(waited, "job")} that waited over a minute, ${waitedForLicences.toLocaleString("en")} found a licence fully used.`,
  clockWentBack: (line: number, timeZone: string): string =>
    `The clock goes back at line ${line}, which daylight saving in ${timeZone} does not explain. Check the time zone.`,
  unmatchedCheckins: (n: number): string =>
    `${countOf(n, "check-in")} had no checkout in the log. A replay starts from empty servers, so that use is left out.`,
  unsupported: (n: number): string =>
    `${countOf(n, "UNSUPPORTED line")} left out: the server does not have the feature.`,
  estimated: (n: number): string =>
    `${countOf(n, "request")} had no recorded end. Each was given its feature's median duration, or as long as it is known to have lasted.`,
  estimatedWithoutMedian: (n: number, seconds: number): string =>
    `For ${n.toLocaleString("en")} of them the feature has no recorded duration at all, so ${countOf(seconds, "second")} is used.`,
  missingFacts: (facts: string[]): string => `This source does not record: ${facts.join(", ")}.`,
  untestedRules: (ids: string[]): string =>
    `These rules and reservations read a fact that the source lacks, so a replay leaves them untested: ${ids.join(", ")}.`,
  badServer: "Write the server as host:port or port@host.",
  badLicences: "Write each as name=vendor or name=vendor:feature, with commas between them.",
  facts: { clientHost: "client host", userGroups: "user groups", queue: "queue", project: "project" },
  requiredColumns: { time: "the time", feature: "the feature", user: "the user" },
  assumedSource: "The log is taken to show jobs, which rules decide. If it shows desktops, give that as its source.",
  oneReport:
    "Status reports make a history only where one server is reported at several times, each with its date line. Import a single report on the Servers page.",
  noReportedCheckouts: "No report that could be read shows a seat in use, so there is nothing to replay.",
  noReportTime: "its date cannot be read",
  reportNotRead: (line: number, cause: string): string => `The report at line ${line} is a gap: ${excerpt(cause)}`,
  reportInterval: (n: number, minutes: number): string =>
    `${countOf(n, "report")} read, about ${countOf(minutes, "minute")} apart. They show no refusal, and no checkout that began and ended between two of them.`,
  gaps: (unread: number, hours: number): string =>
    `${unread > 0 ? `${countOf(unread, "report")} could not be read. ` : ""}Up to ${hours.toFixed(1)} hours of a pool's time have no report. They are gaps, not idle time.`,
  unexplainedSeats: (pools: string[]): string =>
    `Some seats in use have no checkout line, so they count as nobody's: ${listed(pools, ", ")}.`,
  totalChanged: (pools: string[]): string =>
    `The seats issued changed during the reports, while a replay has one total: ${listed(pools, ", ")}.`,
  needsField: {
    seats: (names: string[]): string =>
      `No column is known to hold the seats, but these hold counts: ${listed(names, ", ")}. Say which holds the seats, or that none does and each row is one seat.`,
    end: (names: string[]): string =>
      `No column is known to hold the end or the duration, but these hold times: ${listed(names, ", ")}. Say which holds it, or that none does.`,
  },
  unusedColumns: (names: string[]): string => `These columns were not used: ${listed(names, ", ")}.`,
  assumedSeats: (n: number): string => `One seat is assumed for ${countOf(n, "row")} with no number of seats.`,
  deniedBesideCheckout: (n: number): string =>
    `${countOf(n, "denial")} left out: in the same second the client took another feature, as one does that tries several in turn.`,
  yearByNeighbour: (day: string): string => `The log has no year. By the report log beside it, it begins on ${day}.`,
  withoutLicences: (n: number): string =>
    `Left out, as needing no seat: ${countOf(n, "job")} with no licence recorded.`,
  noFeatures: "it lists no feature",
  assumedActiveOnly:
    "No report lists an idle feature, as with lmstat -A, so one that is not listed is taken to be idle.",
};

const ja: typeof en = {
  noCheckouts: "ログにチェックアウトもシート不足による拒否もないため、再生できるものがありません。",
  noLicences: {
    sacct:
      "ライセンスを要求するジョブがありません。Slurm が記録するのは、AccountingStorageTRES に license/matlab のように列挙したライセンスだけです。",
    "lsb-acct": "rusage[matlab=1] のようにライセンスを予約するジョブがありません。",
  },
  noRows: "再生できる行がありません。",
  tooManyRequests: (limit) => `リクエストが ${digits(limit)} 件を超えています。期間を短くしてください。`,
  answerTooLarge: "結果が大きすぎて保持できません。期間を短くしてください。",
  needsStartDate: "ログに年月日のそろった行がありません。先頭行の日付を指定してください。",
  needsColumns: (fields, header) => `${fields.join("、")}の列を指定してください。列: ${listed(header, "、")}`,
  needsSacctColumns: (fields) =>
    `sacct の出力に${fields.join("、")}の列がありません。次を実行してください: sacct -a -X -P -o ${SACCT_FIELDS}`,
  noSuchColumn: (name, header) => `列「${name}」はありません。列: ${listed(header, "、")}`,
  needsDateOrder: (line, value) =>
    `${line} 行目の「${value}」は日と月のどちらが先か、ほかの日付からも判別できません。日付の順序を指定してください。`,
  needsDurationUnit: (line, value) =>
    `${line} 行目の所要時間「${value}」には単位がなく、列名にもありません。単位を指定してください。`,
  needsLicences: (names) => `次のライセンスのベンダーを指定してください: ${names.join("、")}`,
  sameColumns: (field, names) => `同じ名前の列が複数あります。${field} の列を指定してください: ${listed(names, "、")}`,
  rowTooLong: (line, limit) => `${line} 行目が ${digits(limit)} 文字を超えているか、引用符が閉じられていません。`,
  aboveHeader: (line) => `ヘッダー（${line} 行目）より上にあります`,
  brokenQuote: (line) => `${line} 行目の引用符が正しく閉じられていません。`,
  badCell: (column, value) => `「${value}」を ${column} として読み取れません`,
  emptyCell: (column) => `${column} が空です`,
  cellCount: (found, expected) => `${expected} 列に対して値が ${found} 個あります`,
  timesOutOfOrder: "時刻の前後関係が逆です",
  assumedStartDate: (day) =>
    `ログに日付を含む行がないため、本日（${day}）から始まるものとみなします。曜日や日付を使うルールには、実際の開始日を指定してください。`,
  assumedYear: (day) =>
    `ログに年の記載がないため、${day} から始まるものとみなします。曜日や日付を使うルールには、実際の開始日を指定してください。`,
  datedByNeighbour: (day, file) =>
    `ログに日付を含む行がありません。${file || "ほかのログ"} との前後関係から、${day} に始まるものとみなします。`,
  ownTimeZone: (offset, zone) =>
    `ログの時計は UTC${offset} で、${zone} と一致しないため、ログのオフセットを使います。夏時間を反映するには、正しいタイムゾーンを指定してください。`,
  notAllowed: (n) => `シート不足以外の理由による拒否 ${digits(n)} 件を除外しました。`,
  overMax: (n) =>
    `MAX 行による拒否 ${digits(n)} 件を需要として数えます。オプションファイルをインポートしないと、リプレイには MAX がなく、これらも許可されます。`,
  untiedSuites: (suites) =>
    `次のスイートを消費するプールがないため、コンポーネントを独立したものとして数えます: ${listed(suites, "、")}。先にライセンスファイルをインポートしてください。`,
  assumedGroups: (found, users) =>
    `デスクトップのユーザー ${digits(users)} 人のうち ${digits(found)} 人に、直近のジョブか Usher のホストから現在のグループを設定しました。`,
  overlap: (n) => `重複していた記録 ${digits(n)} 件は、1 回だけ数えました。`,
  desktops: (kept, ofJobs) =>
    `ライセンスサーバー側のリクエスト ${digits(kept)} 件はどのジョブのものでもないため、デスクトップとして数えます。ほかの ${digits(ofJobs)} 件はジョブのものなので、1 回だけ数えました。`,
  notLicences: (names) =>
    `次のリソースはどのプールにもないため、ライセンスではないとみなしました: ${listed(names, "、")}`,
  jobsNotAsking: (n) => `保留中かノード待ちのため、シートを要求していないジョブ ${digits(n)} 件を除外しました。`,
  asksAt: ({ value, waited, waitedForLicences }) =>
    `ジョブは${value === "start" ? "開始時にシートを要求します（ノード待ちのサイト）" : "実行可能になった時点でシートを要求します（ライセンス待ちのサイト）"}。1 分を超えて待った ${digits(waited)} 件のうち、${digits(waitedForLicences)} 件でライセンスが埋まっていました。`,
  clockWentBack: (line, timeZone) =>
    `${line} 行目で時刻が戻っていますが、${timeZone} の夏時間では説明できません。タイムゾーンを確認してください。`,
  unmatchedCheckins: (n) =>
    `対応するチェックアウトのないチェックインが ${digits(n)} 件あります。再生は空のサーバーから始めるため、除外しました。`,
  unsupported: (n) => `サーバーにないフィーチャーを要求した UNSUPPORTED 行 ${digits(n)} 件を除外しました。`,
  estimated: (n) =>
    `終了の記録がないリクエスト ${digits(n)} 件の所要時間は、フィーチャーごとの中央値か、続いたと分かっている長さとしました。`,
  estimatedWithoutMedian: (n, seconds) =>
    `うち ${digits(n)} 件はフィーチャーに所要時間の記録がまったくないため、${digits(seconds)} 秒としました。`,
  missingFacts: (facts) => `このソースには${facts.join("、")}の記録がありません。`,
  untestedRules: (ids) =>
    `次のルールと予約はソースにない項目を参照するため、再生しても検証されません: ${ids.join("、")}`,
  badServer: "サーバーは host:port または port@host の形式で指定してください。",
  badLicences: "name=vendor または name=vendor:feature の形式で、カンマで区切って指定してください。",
  facts: { clientHost: "クライアントホスト", userGroups: "ユーザーグループ", queue: "キュー", project: "プロジェクト" },
  requiredColumns: { time: "時刻", feature: "フィーチャー", user: "ユーザー" },
  assumedSource:
    "ログはジョブのものとみなし、ルールで判定します。デスクトップのログであれば、そのように指定してください。",
  oneReport:
    "ステータスレポートを履歴にするには、同じサーバーについて、日時の行がある複数の時点のレポートが必要です。1 件だけのレポートはサーバーのページでインポートしてください。",
  noReportedCheckouts: "読み取れたレポートに使用中のシートがないため、再生できるものがありません。",
  noReportTime: "日時を読み取れません",
  reportNotRead: (line, cause) => `${line} 行目のレポートは欠測とします: ${excerpt(cause)}`,
  reportInterval: (n, minutes) =>
    `約 ${digits(minutes)} 分間隔のレポート ${digits(n)} 件を読み取りました。拒否や、レポートの合間に始まって終わったチェックアウトは含まれません。`,
  gaps: (unread, hours) =>
    `${unread > 0 ? `レポート ${digits(unread)} 件を読み取れませんでした。` : ""}レポートのない時間がプールあたり最大 ${hours.toFixed(1)} 時間あります。未使用ではなく欠測として扱います。`,
  unexplainedSeats: (pools) =>
    `チェックアウト行のない使用中シートは、誰のものでもないシートとして数えます: ${listed(pools, "、")}`,
  totalChanged: (pools) =>
    `期間中に発行シート数が変わっていますが、再生では 1 つの総数を使います: ${listed(pools, "、")}`,
  needsField: {
    seats: (names) =>
      `シート数の列を判別できませんが、次の列に数値があります: ${listed(names, "、")}。シート数の列を指定するか、列はなく各行 1 シートであると指定してください。`,
    end: (names) =>
      `終了か所要時間の列を判別できませんが、次の列に時間があります: ${listed(names, "、")}。該当する列を指定するか、列はないと指定してください。`,
  },
  unusedColumns: (names) => `次の列は使っていません: ${listed(names, "、")}`,
  assumedSeats: (n) => `シート数の記載がない ${digits(n)} 行は、1 シートとみなします。`,
  deniedBesideCheckout: (n) =>
    `同じ秒に同じクライアントが別のフィーチャーを取得した拒否 ${digits(n)} 件は、候補を順に試したものとみなして除外しました。`,
  yearByNeighbour: (day) => `ログに年の記載がありません。レポートログとの関係から、${day} に始まるものとみなします。`,
  withoutLicences: (n) => `ライセンスの記録がないジョブ ${digits(n)} 件は、シート不要とみなして除外します。`,
  noFeatures: "フィーチャーがありません",
  assumedActiveOnly:
    "lmstat -A のように未使用のフィーチャーが載っていないため、記載のないフィーチャーは未使用とみなします。",
};

export const messages = { en, ja };
