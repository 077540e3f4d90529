import { countOf } from "@usher/engine";
import { messages as imports } from "../../../setup/imports/messages.ts";

const en = {
  ...imports.en,
  importOptions: "Import options file",
  optionsVendorHelp: "The vendor daemon or ISV that reads this file.",
  managerHelp: "RLM ignores the case of names; FlexLM does not.",
  projects: "Our jobs set LM_PROJECT or RLM_PROJECT to their scheduler's project",
  lines: "Lines of the file",
  moreLines: (n: number): string => `${countOf(n, "more line")} not shown.`,
  made: { list: "List", rule: "Rule", reservation: "Reservation" },
  names: (n: number): string => countOf(n, "name"),
  nothingMade: "Nothing",
  changesAndFindings: "Changes, findings and checks",
  removes: (n: number): string => `Deletes ${countOf(n, "item")} of the earlier import that the file no longer has`,
  optionsChangeNothing: "This file changes nothing in the policy.",
  serverStillEnforces: "The licence server goes on enforcing its file.",
  saveChanges: (n: number): string => `Save ${countOf(n, "change")}`,
  optionsSaved: (n: number): string => `Options file imported: ${countOf(n, "change")}.`,
};

const ja: typeof en = {
  ...imports.ja,
  importOptions: "オプションファイルをインポート",
  optionsVendorHelp: "このファイルを読むベンダーデーモンまたは ISV です。",
  managerHelp: "RLM は名前の大文字と小文字を区別せず、FlexLM は区別します。",
  projects: "ジョブは LM_PROJECT または RLM_PROJECT にスケジューラーのプロジェクトを設定している",
  lines: "ファイルの行",
  moreLines: (n) => `ほかの ${n.toLocaleString("ja")} 行は表示していません。`,
  made: { list: "リスト", rule: "ルール", reservation: "予約" },
  names: (n) => `${n.toLocaleString("ja")} 件の名前`,
  nothingMade: "作成なし",
  changesAndFindings: "変更、指摘、チェック",
  removes: (n) => `前回のインポートのうち、ファイルからなくなった ${n.toLocaleString("ja")} 件を削除します`,
  optionsChangeNothing: "このファイルでポリシーは変わりません。",
  serverStillEnforces: "ライセンスサーバーは引き続きこのファイルを適用します。",
  saveChanges: (n) => `${n.toLocaleString("ja")} 件の変更を保存`,
  optionsSaved: (n) => `オプションファイルをインポートしました（変更 ${n.toLocaleString("ja")} 件）。`,
};

export const messages = { en, ja };
