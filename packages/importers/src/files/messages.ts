import { countOf } from "@usher/engine";
import { digits } from "../phrases.ts";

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
    clientLicence: "a client's licence file, which names a server but no seats; give the server's own",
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
    changedDsls: "a DSLS report whose header or separators were changed; give it as DSLicSrv prints it",
  },
  unreadKind: (kind: string): string => `Usher cannot read this file: it is ${kind}.`,
  unknownKind: "This is no kind of file that Usher reads.",
  otherUse: (kind: string): string => `This file is of another kind: ${kind}.`,
  wanted: {
    inventory:
      "This is not a status report. Give a licence file, or the whole output of “lmutil lmstat -a”, “lmstat -i”, “rlmutil rlmstat -a”, “lmxendutil -licstat”, “lstc_qrun -R” or DSLS's “getLicenseUsage -csv”.",
    policy:
      "This is not an options file. Give the FlexLM or RLM file that has the INCLUDE, EXCLUDE, MAX and RESERVE lines.",
    history:
      "This is not a history. Give a FlexLM or RLM log, saved status reports, the output of “sacct -P”, lsb.acct, or CSV with a header row.",
  },
  needsEncoding: (encoding: string): string =>
    `The text is not ${encoding}. Give its encoding, such as windows-1252 or shift_jis.`,
  badEncoding: "Give an encoding such as utf-8, windows-1252, shift_jis or utf-16le.",
  oneOptionsFile: "Give one options file at a time: each belongs to one vendor.",
  brokenGzip: "The gzip file is damaged or cut short.",
  brokenForm: "The multipart body cannot be read.",
  tooLarge: (megabytes: number): string =>
    `The files hold more than ${megabytes} MB once unpacked. Import fewer at once.`,
  fileCount: (most: number): string => `Give from 1 to ${countOf(most, "file")}.`,
  lineNotUnderstood: (line: number, cause?: string): string =>
    `Line ${line} was not understood${cause ? `: ${cause}` : ""}.`,
  moreWarnings: (n: number): string => `${countOf(n, "more warning")} of the same kinds.`,
  badAnswers: (cause: string): string => `The part “answers” is not JSON of settings by file name: ${cause}`,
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
    clientLicence:
      "サーバー名だけでシートの記載がない、クライアント用のライセンスファイルです。サーバー側のものを指定してください",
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
    changedDsls:
      "ヘッダーか区切り文字が変更された DSLS のレポートです。DSLicSrv が出力したままのものを指定してください",
  },
  unreadKind: (kind) => `このファイルは読み取れません。${kind}。`,
  unknownKind: "Usher が読み取れる種類のファイルではありません。",
  otherUse: (kind) => `別の種類のファイル（${kind}）です。`,
  wanted: {
    inventory:
      "ステータスレポートではありません。ライセンスファイルか、「lmutil lmstat -a」「lmstat -i」「rlmutil rlmstat -a」「lmxendutil -licstat」「lstc_qrun -R」、DSLS の「getLicenseUsage -csv」の出力全体を指定してください。",
    policy:
      "オプションファイルではありません。INCLUDE、EXCLUDE、MAX、RESERVE の行がある FlexLM または RLM のファイルを指定してください。",
    history:
      "履歴として読み取れません。FlexLM か RLM のログ、保存したステータスレポート、「sacct -P」の出力、lsb.acct、またはヘッダー行のある CSV を指定してください。",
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
  badAnswers: (cause) => `パート「answers」が、ファイル名ごとの設定の JSON ではありません: ${cause}`,
};

export const messages = { en, ja };
