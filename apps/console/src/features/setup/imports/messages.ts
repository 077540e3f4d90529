import { countOf } from "@usher/engine";
import type { InventoryChange } from "@usher/importers";
import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  files: "Files",
  passedOver: "Passed over",
  encoding: "Encoding",
  remove: (name: string): string => `Remove ${name}`,
  previewOnly: "You can preview an import. An editor can save it.",
  linesNotUnderstood: (n: number): string => `${countOf(n, "line")} not understood`,

  seats: "In use / issued",
  kinds: {
    "new-pool": "New pool",
    "new-server": "New server",
    updated: "Updated",
    unchanged: "Unchanged",
    down: "Marked unhealthy",
    "left-out": "Left out",
    undecided: "Add or replace?",
    missing: "Not in the import",
    older: "Older, not used",
  } satisfies Record<InventoryChange["kind"], string>,
  whichVendor: (n: number): string => `Which vendor? The text does not tell for ${countOf(n, "feature")}`,
  vendorOfAll: "Vendor of all of them",
  vendorLabel: (name: string): string => `Vendor of ${name}`,
  oneByOne: "Give a vendor for each",

  example: (value: string): string => `e.g. ${value}`,
  asHistory: "History",

  addressHelp: "Write host:port or port@host.",
};

const ja: typeof en = {
  ...common.ja,
  files: "ファイル",
  passedOver: "対象外",
  encoding: "文字コード",
  remove: (name) => `${name} を外す`,
  previewOnly: "プレビューのみ可能です。保存は編集者が行います。",
  linesNotUnderstood: (n) => `解釈できなかった行：${n.toLocaleString("ja")} 行`,

  seats: "使用中 / 発行数",
  kinds: {
    "new-pool": "新規プール",
    "new-server": "新規サーバー",
    updated: "更新",
    unchanged: "変更なし",
    down: "異常として記録",
    "left-out": "対象外",
    missing: "記載なし",
    older: "古いため不使用",
    undecided: "追加か置き換えか未定",
  },
  whichVendor: (n) => `${n.toLocaleString("ja")} 件のフィーチャーのベンダーを判別できません`,
  vendorOfAll: "すべてに共通のベンダー",
  vendorLabel: (name) => `${name} のベンダー`,
  oneByOne: "個別にベンダーを指定",

  example: (value) => `例：${value}`,
  asHistory: "履歴",

  addressHelp: "host:port または port@host の形式で入力してください。",
};

export const messages = { en, ja };
