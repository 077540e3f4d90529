import { excerpt } from "./lines.ts";

const count = (n: number, one: string, many = `${one}s`): string => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const digits = (n: number): string => n.toLocaleString("ja");
/** A header can be as long as the file. */
const someOf = (names: string[], separator: string): string => excerpt(names.join(separator), 1_000);

const en = {
  notAReport: "This is not a status report. Give the whole output of “lmutil lmstat -a” or “rlmutil rlmstat -a”.",
  notAHistory: "This is not a history. Give a FlexLM debug log, the output of “sacct -P”, or CSV with a header row.",
  notUtf8: "The text holds NUL bytes, as UTF-16 and binary files do; save it as UTF-8.",
  lineNotUnderstood: (line: number, cause?: string): string =>
    `Line ${line} was not understood${cause ? `: ${cause}` : ""}.`,
  moreWarnings: (n: number): string => `${count(n, "more warning")} of the same kinds.`,

  serverDown: (server: string, reason: string): string => `${server} is down, so its counts are unknown: ${reason}`,
  triadMemberDown: (host: string, reason: string): string => `The triad's member ${host} is down: ${reason}`,
  vendorDown: (vendor: string, server: string, reason: string): string =>
    `The vendor daemon ${vendor} on ${server} is down: ${reason}`,
  featureError: (feature: string, server: string, reason: string): string =>
    `${feature} on ${server} has no counts: ${reason}`,
  uncounted: (feature: string, server: string): string =>
    `${feature} on ${server} is uncounted: it has no seats to share, so it gets no pool.`,
  repeatedFeature: (feature: string, server: string): string =>
    `${feature} is listed more than once for ${server}. The last counts are used; they are not added up.`,
  unknownVendor: (feature: string): string => `The text does not tell which vendor ${feature} belongs to.`,
  unknownServer: "The text does not name its server. Include the top of the report, or give the server's address.",
  unknownPort: (host: string, port: number): string => `The text gives no port number for ${host}; ${port} is assumed.`,

  noCheckouts: "The log has no OUT, DENIED or QUEUED line, so there is nothing to replay.",
  noLicences:
    "No job here asks for a licence. Slurm records them only where AccountingStorageTRES lists each one, as in license/matlab.",
  noRows: "The table has no row to replay.",
  tooManyRequests: (limit: number): string =>
    `The history has more than ${count(limit, "request")}. Import a shorter period.`,
  answerTooLarge: "The answer would be too large to hold. Import a shorter period.",
  needsStartDate: "The log has no TIMESTAMP or other dated line. Give the date of its first line.",
  needsColumns: (fields: string[], header: string[]): string =>
    `Say which column holds: ${fields.join(", ")}. The columns are: ${someOf(header, ", ")}.`,
  needsSacctColumns: (fields: string[]): string =>
    `The sacct output lacks ${fields.join(", ")}. Run: sacct -a -X -P -o JobID,User,Group,Account,Partition,Submit,Start,End,AllocTRES,ReqTRES`,
  noSuchColumn: (name: string, header: string[]): string =>
    `There is no column “${name}”. The columns are: ${someOf(header, ", ")}.`,
  needsDateOrder: (line: number, value: string): string =>
    `Line ${line}: “${value}” could have its day or its month first, and the other dates do not settle it. Give the date order.`,
  needsDurationUnit: (line: number, value: string): string =>
    `Line ${line}: the duration “${value}” has no unit, and its column names none. Give the unit.`,
  needsLicences: (names: string[]): string => `Say which vendor each of these belongs to: ${names.join(", ")}.`,
  brokenQuote: (line: number): string => `Line ${line}: a quoted value is not closed where it should be.`,
  badCell: (column: string, value: string): string => `“${value}” cannot be read as ${column}`,
  emptyCell: (column: string): string => `${column} is empty`,
  cellCount: (found: number, expected: number): string => `it has ${count(found, "value")} for ${expected} columns`,
  timesOutOfOrder: "its times run backwards",
  assumedStartDate: (day: string): string =>
    `The log has no dated line, so it is taken to begin today, ${day}. Rules about days or dates need its real start date.`,
  clockWentBack: (line: number, timeZone: string): string =>
    `The clock goes back at line ${line}, which daylight saving in ${timeZone} does not explain. Check the time zone.`,
  unmatchedCheckins: (n: number): string =>
    `${count(n, "check-in")} had no checkout in the log. A replay starts from empty servers, so that use is left out.`,
  unsupported: (n: number): string => `${count(n, "UNSUPPORTED line")} left out: the server does not have the feature.`,
  estimated: (n: number): string =>
    `${count(n, "request")} had no recorded end. Each was given an estimated duration: its feature's median.`,
  estimatedWithoutMedian: (n: number, seconds: number): string =>
    `For ${n.toLocaleString("en")} of them the feature has no recorded duration at all, so ${count(seconds, "second")} is used.`,
  missingFacts: (facts: string[]): string => `This source does not record: ${facts.join(", ")}.`,
  untestedRules: (ids: string[]): string =>
    `These rules and reservations read a fact that the source lacks, so a replay leaves them untested: ${ids.join(", ")}.`,
  badServer: "Write the server as host:port or port@host.",
  badLicences: "Write each as name=vendor or name=vendor:feature, with commas between them.",
  facts: { clientHost: "client host", userGroups: "user groups", queue: "queue", project: "project" },
  requiredColumns: { time: "the time", feature: "the feature", user: "the user" },
};

const ja: typeof en = {
  notAReport:
    "ステータスレポートではありません。「lmutil lmstat -a」または「rlmutil rlmstat -a」の出力全体を指定してください。",
  notAHistory:
    "履歴として読み取れません。FlexLM のデバッグログ、「sacct -P」の出力、またはヘッダー行のある CSV を指定してください。",
  notUtf8: "UTF-16 やバイナリファイルに見られる NUL バイトが含まれています。UTF-8 で保存し直してください。",
  lineNotUnderstood: (line, cause) => `${line} 行目を解釈できませんでした${cause ? `（${cause}）` : ""}。`,
  moreWarnings: (n) => `同じ種類の警告がほかに ${digits(n)} 件あります。`,

  serverDown: (server, reason) => `${server} は停止しているため、シート数は不明です: ${reason}`,
  triadMemberDown: (host, reason) => `トライアドのメンバー ${host} が停止しています: ${reason}`,
  vendorDown: (vendor, server, reason) => `${server} のベンダーデーモン ${vendor} が停止しています: ${reason}`,
  featureError: (feature, server, reason) => `${server} の ${feature} のシート数を取得できません: ${reason}`,
  uncounted: (feature, server) => `${server} の ${feature} は数量無制限（uncounted）のため、プールは作成しません。`,
  repeatedFeature: (feature, server) =>
    `${server} の ${feature} が複数回記載されています。合計せず、最後の値を使います。`,
  unknownVendor: (feature) => `${feature} のベンダーはテキストから判別できません。`,
  unknownServer: "サーバー名が記載されていません。レポートの先頭から含めるか、サーバーのアドレスを指定してください。",
  unknownPort: (host, port) => `${host} のポート番号が記載されていないため、${port} とみなします。`,

  noCheckouts: "ログに OUT、DENIED、QUEUED の行がないため、再生できるものがありません。",
  noLicences:
    "ライセンスを要求するジョブがありません。Slurm が記録するのは、AccountingStorageTRES に license/matlab のように列挙したライセンスだけです。",
  noRows: "再生できる行がありません。",
  tooManyRequests: (limit) => `リクエストが ${digits(limit)} 件を超えています。期間を短くしてください。`,
  answerTooLarge: "結果が大きすぎて保持できません。期間を短くしてください。",
  needsStartDate: "ログに TIMESTAMP などの日付を含む行がありません。先頭行の日付を指定してください。",
  needsColumns: (fields, header) => `${fields.join("、")}の列を指定してください。列: ${someOf(header, "、")}`,
  needsSacctColumns: (fields) =>
    `sacct の出力に${fields.join("、")}の列がありません。次を実行してください: sacct -a -X -P -o JobID,User,Group,Account,Partition,Submit,Start,End,AllocTRES,ReqTRES`,
  noSuchColumn: (name, header) => `列「${name}」はありません。列: ${someOf(header, "、")}`,
  needsDateOrder: (line, value) =>
    `${line} 行目の「${value}」は日と月のどちらが先か、ほかの日付からも判別できません。日付の順序を指定してください。`,
  needsDurationUnit: (line, value) =>
    `${line} 行目の所要時間「${value}」には単位がなく、列名にもありません。単位を指定してください。`,
  needsLicences: (names) => `次のライセンスのベンダーを指定してください: ${names.join("、")}`,
  brokenQuote: (line) => `${line} 行目の引用符が正しく閉じられていません。`,
  badCell: (column, value) => `「${value}」を ${column} として読み取れません`,
  emptyCell: (column) => `${column} が空です`,
  cellCount: (found, expected) => `${expected} 列に対して値が ${found} 個あります`,
  timesOutOfOrder: "時刻の前後関係が逆です",
  assumedStartDate: (day) =>
    `ログに日付を含む行がないため、本日（${day}）から始まるものとみなします。曜日や日付を使うルールには、実際の開始日を指定してください。`,
  clockWentBack: (line, timeZone) =>
    `${line} 行目で時刻が戻っていますが、${timeZone} の夏時間では説明できません。タイムゾーンを確認してください。`,
  unmatchedCheckins: (n) =>
    `対応するチェックアウトのないチェックインが ${digits(n)} 件あります。再生は空のサーバーから始めるため、除外しました。`,
  unsupported: (n) => `サーバーにないフィーチャーを要求した UNSUPPORTED 行 ${digits(n)} 件を除外しました。`,
  estimated: (n) => `終了の記録がないリクエスト ${digits(n)} 件の所要時間は、フィーチャーごとの中央値で推定しました。`,
  estimatedWithoutMedian: (n, seconds) =>
    `うち ${digits(n)} 件はフィーチャーに所要時間の記録がまったくないため、${digits(seconds)} 秒としました。`,
  missingFacts: (facts) => `このソースには${facts.join("、")}の記録がありません。`,
  untestedRules: (ids) =>
    `次のルールと予約はソースにない項目を参照するため、再生しても検証されません: ${ids.join("、")}`,
  badServer: "サーバーは host:port または port@host の形式で指定してください。",
  badLicences: "name=vendor または name=vendor:feature の形式で、カンマで区切って指定してください。",
  facts: { clientHost: "クライアントホスト", userGroups: "ユーザーグループ", queue: "キュー", project: "プロジェクト" },
  requiredColumns: { time: "時刻", feature: "フィーチャー", user: "ユーザー" },
};

export type Wording = typeof en;
export const messages = { en, ja };
