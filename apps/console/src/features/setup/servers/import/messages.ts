import { countOf } from "@usher/engine";
import { messages as imports } from "../../imports/messages.ts";

const en = {
  ...imports.en,
  back: "Back",
  importReport: "Import status report",
  dropReport: "Drop reports or licence files here, or paste below",
  report: "Status report",
  reportHelp:
    "The output of “lmutil lmstat -a”, “lmstat -i” or “rlmutil rlmstat -a”, a report of LM-X, DSLS or LS-DYNA, or a licence file.",
  pasted: "Pasted text",
  preview: "Preview",
  merge: "Merge into inventory",
  mergeKeeps: "Limits, prices and servers that the report does not mention are kept.",
  merged: (n: number): string => `Merged: ${countOf(n, "pool")} changed.`,
  expires: (date: string): string => `expires ${date}`,
  takeOlder: "Use the older counts all the same",
  missing: (n: number): string => `The inventory has ${countOf(n, "feature")} on these servers that this import lacks.`,
  emptyMissing: "Set their seats to 0",
  nothingToMerge: "The report has no counted feature, and changes nothing in the inventory.",
  changes: "What the merge changes",
  change: "Change",
  was: (before: string): string => `was ${before}`,
  triad: "triad",
  unhealthy: "unhealthy",
  withoutVendorLeftOut: "A feature without a vendor is left out.",
  whichServer: "Which server is this report from?",
  serverOf: (file: string): string => `Server of ${file}`,
  licenceUse: "Do these licences add to the server's seats, or replace them?",
  licenceUses: { add: "Add: this is an add-on file", replace: "Replace: these are all of its licences" },
  address: "Licence server's address",
  find: "Find its pools",
  help: "Once its pools are saved, Usher polls it and records who uses each seat. That needs no hook and no rule. For a triad, give all three with commas.",
  editorsOnly: "An editor can type a licence server's address here, to find its pools and record their use.",
  noProgram:
    "To find a server's pools from its address, and record who uses each seat, start Usher with “--lmutil /path/to/lmutil” for FlexLM or “--rlmutil /path/to/rlmutil” for RLM. “usher serve --help” has the flags for LM-X, DSLS and LS-DYNA.",
};

const ja: typeof en = {
  ...imports.ja,
  back: "戻る",
  importReport: "ステータスレポートをインポート",
  dropReport: "レポートやライセンスファイルをここにドロップするか、下に貼り付けてください",
  report: "ステータスレポート",
  reportHelp:
    "「lmutil lmstat -a」「lmstat -i」「rlmutil rlmstat -a」の出力、LM-X・DSLS・LS-DYNA のレポート、またはライセンスファイルです。",
  pasted: "貼り付けたテキスト",
  preview: "プレビュー",
  merge: "インベントリに統合",
  mergeKeeps: "上限、単価、レポートにないサーバーはそのまま残ります。",
  merged: (n) => `統合しました（プール ${n.toLocaleString("ja")} 件を変更）。`,
  expires: (date) => `${date} に失効`,
  takeOlder: "古い値でも取り込む",
  missing: (n) =>
    `インベントリにあるこれらのサーバーのフィーチャーのうち ${n.toLocaleString("ja")} 件が、このインポートにはありません。`,
  emptyMissing: "それらのシート数を 0 にする",
  nothingToMerge: "シート数のあるフィーチャーがないため、インベントリは変わりません。",
  changes: "統合による変更",
  change: "変更",
  was: (before) => `変更前 ${before}`,
  triad: "トライアド",
  unhealthy: "異常",
  withoutVendorLeftOut: "ベンダーを指定しないフィーチャーは対象外になります。",
  whichServer: "どのサーバーのレポートですか？",
  serverOf: (file) => `${file} のサーバー`,
  licenceUse: "このライセンスはサーバーのシートへの追加ですか、置き換えですか？",
  licenceUses: { add: "追加（アドオンのファイル）", replace: "置き換え（これがライセンスのすべて）" },
  address: "ライセンスサーバーのアドレス",
  find: "プールを検出",
  help: "プールを保存すると、Usher がポーリングして誰がシートを使ったかを記録します。フックもルールも不要です。トライアドは 3 台をカンマで区切ってください。",
  editorsOnly: "編集者は、ここにライセンスサーバーのアドレスを入力してプールを検出し、利用を記録できます。",
  noProgram:
    "アドレスからプールを検出して利用を記録するには、FlexLM なら「--lmutil /path/to/lmutil」、RLM なら「--rlmutil /path/to/rlmutil」を付けて Usher を起動してください。LM-X、DSLS、LS-DYNA のフラグは「usher serve --help」にあります。",
};

export const messages = { en, ja };
