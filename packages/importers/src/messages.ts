import { excerpt } from "./lines.ts";

const count = (n: number, one: string, many = `${one}s`): string => `${n.toLocaleString("en")} ${n === 1 ? one : many}`;
const digits = (n: number): string => n.toLocaleString("ja");
/** A header can be as long as the file. */
const listed = (names: string[], separator: string): string => excerpt(names.join(separator), 1_000);

export const SACCT_FIELDS =
  "JobID,User,Group,Account,Partition,Submit,Eligible,Start,End,Timelimit,Priority,AllocTRES,ReqTRES";

const en = {
  kinds: {
    status: "Status report",
    "licence-list": "Licence list (lmstat -i)",
    licence: "Licence file",
    options: "Options file",
    "debug-log": "FlexLM debug log",
    "rlm-debug-log": "RLM debug log",
    "rlm-report-log": "RLM report log",
    sacct: "Slurm sacct",
    "lsb-acct": "LSF lsb.acct",
    csv: "CSV",
  },
  otherKinds: {
    spreadsheetOrZip: "a spreadsheet or a ZIP file; save it as CSV, or unpack it",
    archive: "an archive or a compressed file other than gzip; unpack it",
    empty: "empty",
    pdf: "a PDF",
    picture: "a picture",
    binary: "binary, or text in UTF-16; if it is text, give its encoding",
    json: "JSON",
    markup: "XML or HTML",
    ruleFile: "a rule file; import it on the Rules page, or with “usher apply”",
    lsbEvents: "LSF's lsb.events; give lsb.acct",
    lsfConfiguration: "an LSF configuration file",
    lsfReport: "the output of bacct or bhist; give lsb.acct",
    pbsLog: "a PBS accounting log",
    swf: "a Standard Workload Format trace, which has no licences",
    sacctColumns: "sacct output in columns; run sacct with -P",
    flexlmReportLog: "a FlexLM report log, which is encrypted; give the debug log",
  },
  unreadKind: (kind: string): string => `Usher cannot read this file: it is ${kind}.`,
  unknownKind: "This is no kind of file that Usher reads.",
  otherUse: (kind: string): string => `This file is of another kind: ${kind}.`,
  wanted: {
    inventory:
      "This is not a status report. Give a licence file, or the whole output of “lmutil lmstat -a”, “lmstat -i” or “rlmutil rlmstat -a”.",
    policy:
      "This is not an options file. Give the FlexLM or RLM file that has the INCLUDE, EXCLUDE, MAX and RESERVE lines.",
    history:
      "This is not a history. Give a FlexLM or RLM log, the output of “sacct -P”, lsb.acct, or CSV with a header row.",
  },
  needsEncoding: (encoding: string): string =>
    `The text is not ${encoding}. Give its encoding, such as windows-1252 or shift_jis.`,
  badEncoding: "Give an encoding such as utf-8, windows-1252, shift_jis or utf-16le.",
  oneOptionsFile: "Give one options file at a time: each belongs to one vendor.",
  brokenGzip: "The gzip file is damaged or cut short.",
  brokenForm: "The multipart body cannot be read.",
  tooLarge: (megabytes: number): string =>
    `The files hold more than ${megabytes} MB once unpacked. Import fewer at once.`,
  fileCount: (most: number): string => `Give from 1 to ${count(most, "file")}.`,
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

  inactiveLicences: (feature: string, n: number): string =>
    `${feature}: left out ${count(n, "licence")} that expired or did not start yet.`,
  tooManyLicences: (limit: number): string => `One server has more than ${count(limit, "licence line")}.`,
  noValidLicence: (feature: string): string =>
    `${feature} has no licence that is valid today. Its seats are those that the lines state.`,
  missingFeature: (feature: string, server: string): string =>
    `The inventory has ${feature} on ${server}, but this import does not.`,
  olderReport: (server: string, at: string, known: string): string =>
    `The report of ${server} is from ${at.replace("T", " ")}, older than the inventory's counts from ${known.replace("T", " ")}.`,

  noCheckouts: "The log has no checkout, and no denial for lack of seats, so there is nothing to replay.",
  noLicences: {
    sacct:
      "No job here asks for a licence. Slurm records them only where AccountingStorageTRES lists each one, as in license/matlab.",
    "lsb-acct": "No job here reserves a licence, as rusage[matlab=1] does.",
  },
  noRows: "The table has no row to replay.",
  tooManyRequests: (limit: number): string =>
    `The history has more than ${count(limit, "request")}. Import a shorter period.`,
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
    `Line ${line}: the row has more than ${count(limit, "character")}, or a quote that is never closed.`,
  aboveHeader: (line: number): string => `it stands above the header, which is line ${line}`,
  brokenQuote: (line: number): string => `Line ${line}: a quoted value is not closed where it should be.`,
  badCell: (column: string, value: string): string => `“${value}” cannot be read as ${column}`,
  emptyCell: (column: string): string => `${column} is empty`,
  cellCount: (found: number, expected: number): string => `it has ${count(found, "value")} for ${expected} columns`,
  timesOutOfOrder: "its times run backwards",
  assumedStartDate: (day: string): string =>
    `The log has no dated line, so it is taken to begin today, ${day}. Rules about days or dates need its real start date.`,
  assumedYear: (day: string): string =>
    `The log has no year, so it is taken to begin on ${day}. Rules about days or dates need its real start date.`,
  datedByNeighbour: (day: string, file: string): string =>
    `The log has no dated line. By its place beside ${file || "another"}, it begins on ${day}.`,
  ownTimeZone: (offset: string, zone: string): string =>
    `The log says that its clock is UTC${offset}, which ${zone} never is, so that offset is used. Give its zone to follow daylight saving.`,
  notAllowed: (n: number): string => `${count(n, "denial")} left out: the cause was not a lack of seats.`,
  overlap: (n: number): string => `${count(n, "record")} appeared more than once, and counted once.`,
  desktops: (kept: number, ofJobs: number): string =>
    `${count(kept, "request")} from the logs, in the queue “desktop”, go before the jobs. ${count(ofJobs, "other")} belonged to jobs, and counted once.`,
  notLicences: (names: string[]): string =>
    `These resources are in no pool, and were taken not to be licences: ${listed(names, ", ")}.`,
  jobsNotAsking: (n: number): string =>
    `${count(n, "job")} left out: held, or still waiting for nodes, they never asked for seats.`,
  asksAt: ({
    value,
    waited,
    waitedForLicences,
  }: {
    value: string;
    waited: number;
    waitedForLicences: number;
  }): string =>
    `Jobs ask for their seats ${value === "start" ? "as they start, as where they wait for nodes" : "once eligible, as where they wait for licences"}. Of ${count(waited, "job")} that waited over a minute, ${waitedForLicences.toLocaleString("en")} found a licence fully used.`,
  clockWentBack: (line: number, timeZone: string): string =>
    `The clock goes back at line ${line}, which daylight saving in ${timeZone} does not explain. Check the time zone.`,
  unmatchedCheckins: (n: number): string =>
    `${count(n, "check-in")} had no checkout in the log. A replay starts from empty servers, so that use is left out.`,
  unsupported: (n: number): string => `${count(n, "UNSUPPORTED line")} left out: the server does not have the feature.`,
  estimated: (n: number): string =>
    `${count(n, "request")} had no recorded end. Each was given its feature's median duration, or as long as it is known to have lasted.`,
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
  kinds: {
    status: "ステータスレポート",
    "licence-list": "ライセンス一覧（lmstat -i）",
    licence: "ライセンスファイル",
    options: "オプションファイル",
    "debug-log": "FlexLM デバッグログ",
    "rlm-debug-log": "RLM デバッグログ",
    "rlm-report-log": "RLM レポートログ",
    sacct: "Slurm sacct",
    "lsb-acct": "LSF lsb.acct",
    csv: "CSV",
  },
  otherKinds: {
    spreadsheetOrZip: "表計算ファイルか ZIP ファイルです。CSV で保存するか、展開してください",
    archive: "アーカイブか、gzip 以外の圧縮ファイルです。展開してください",
    empty: "内容が空です",
    pdf: "PDF です",
    picture: "画像です",
    binary: "バイナリか UTF-16 のテキストです。テキストであれば文字コードを指定してください",
    json: "JSON です",
    markup: "XML か HTML です",
    ruleFile: "ルールファイルです。ルールのページか「usher apply」でインポートしてください",
    lsbEvents: "LSF の lsb.events です。lsb.acct を指定してください",
    lsfConfiguration: "LSF の設定ファイルです",
    lsfReport: "bacct か bhist の出力です。lsb.acct を指定してください",
    pbsLog: "PBS のアカウンティングログです",
    swf: "Standard Workload Format のトレースで、ライセンスの記録がありません",
    sacctColumns: "桁揃えされた sacct の出力です。-P を付けて実行してください",
    flexlmReportLog: "暗号化された FlexLM のレポートログです。デバッグログを指定してください",
  },
  unreadKind: (kind) => `このファイルは読み取れません。${kind}。`,
  unknownKind: "Usher が読み取れる種類のファイルではありません。",
  otherUse: (kind) => `別の種類のファイル（${kind}）です。`,
  wanted: {
    inventory:
      "ステータスレポートではありません。ライセンスファイルか、「lmutil lmstat -a」「lmstat -i」「rlmutil rlmstat -a」の出力全体を指定してください。",
    policy:
      "オプションファイルではありません。INCLUDE、EXCLUDE、MAX、RESERVE の行がある FlexLM または RLM のファイルを指定してください。",
    history:
      "履歴として読み取れません。FlexLM か RLM のログ、「sacct -P」の出力、lsb.acct、またはヘッダー行のある CSV を指定してください。",
  },
  needsEncoding: (encoding) =>
    `テキストが ${encoding} ではありません。shift_jis や windows-1252 などの文字コードを指定してください。`,
  badEncoding: "utf-8、shift_jis、windows-1252、utf-16le などの文字コードを指定してください。",
  oneOptionsFile: "オプションファイルはベンダーごとのものなので、1 つずつ指定してください。",
  brokenGzip: "gzip ファイルが壊れているか、途中で切れています。",
  brokenForm: "マルチパートの本文を読み取れません。",
  tooLarge: (megabytes) =>
    `展開後のサイズが ${megabytes} MB を超えています。一度にインポートするファイルを減らしてください。`,
  fileCount: (most) => `ファイルは 1〜${digits(most)} 個指定してください。`,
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

  inactiveLicences: (feature, n) => `${feature}: 期限切れか開始前のライセンス ${digits(n)} 件を除外しました。`,
  tooManyLicences: (limit) => `1 台のサーバーのライセンス行が ${digits(limit)} 件を超えています。`,
  noValidLicence: (feature) => `${feature} には本日有効なライセンスがありません。シート数は記載どおりの値です。`,
  missingFeature: (feature, server) =>
    `インベントリには ${server} の ${feature} がありますが、このインポートにはありません。`,
  olderReport: (server, at, known) =>
    `${server} のレポート（${at.replace("T", " ")}）は、インベントリの値（${known.replace("T", " ")}）より古いものです。`,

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
  overlap: (n) => `重複していた記録 ${digits(n)} 件は、1 回だけ数えました。`,
  desktops: (kept, ofJobs) =>
    `ログのリクエスト ${digits(kept)} 件はキュー「desktop」に入れ、ジョブより優先します。ほかの ${digits(ofJobs)} 件はジョブのものなので、1 回だけ数えました。`,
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
};

export type Wording = typeof en;
export const messages = { en, ja };
