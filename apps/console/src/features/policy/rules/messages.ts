import { countOf } from "@usher/engine";
import { common } from "../../../i18n/common.ts";

const en = {
  ...common.en,
  title: "Rules",
  description: "In running order: smaller priority numbers first, then the reservations.",
  newRule: "New Rule",
  newReservation: "New Reservation",
  atServer: "Licence server",
  loadFailed: "The rules could not be loaded",
  samplesNote: "The samples match only the vendor “sample”, so they never touch a real job. Your own rules can.",

  search: "Search rules",
  any: "Any",
  showDisabled: "Show disabled",
  count: (shown: number, all: number): string =>
    shown === all
      ? `${all.toLocaleString("en")} in all`
      : `${shown.toLocaleString("en")} of ${all.toLocaleString("en")}`,
  noneMatch: "Nothing matches the search and filters",
  clearFilters: "Clear filters",

  list: "Rules and reservations",
  ruleId: "Rule Id",
  action: "Action",
  sentence: "What it does",
  actions: {
    Cascade: "Cascade",
    RoundRobin: "Round-robin",
    WeightedRoundRobin: "Weighted",
    Prefer: "Prefer",
    SendTo: "Send to",
    KeepOff: "Keep off",
    Deny: "Deny",
    Throttle: "Throttle",
    Wait: "Wait",
    Limit: "Limit",
    Reservation: "Reservation",
  },
  builtIn: "Built-in",
  readOnly: "Read-only",
  effective: (from: string | undefined, to: string | undefined, zone: string): string =>
    `Effective${from ? ` from ${from}` : ""}${to ? ` until ${to}` : ""} (${zone})`,
  enable: (id: string): string => `Enable ${id}`,
  view: "View",
  duplicate: "Duplicate",

  lastWeek: "Last 7 days",
  neverFired: "Never fired",
  onlyNeverFired: "Never fired in 7 days",
  matched: (count: string): string => `${count} matched`,
  decided: (count: string): string => `${count} decided`,
  matchesPerDay: (counts: string[]): string => `Matches each day, today last: ${counts.join("; ")}`,
  lastMatched: (time: string): string => `Last matched ${time}`,

  selection: "Selection",
  select: (id: string): string => `Select ${id}`,
  selectAll: "Select all that are listed",
  selected: (count: number): string => `${count.toLocaleString("en")} selected`,
  clearSelection: "Clear",
  propose: "Propose",
  several: (count: number): string => countOf(count, "rule"),
  verbs: { enable: "Enable", disable: "Disable", delete: "Delete" },
  titles: {
    enable: (what: string): string => `Enable ${what}`,
    disable: (what: string): string => `Disable ${what}`,
    delete: (what: string): string => `Delete ${what}`,
  },
  done: {
    enable: (what: string): string => `Enabled ${what}`,
    disable: (what: string): string => `Disabled ${what}`,
    delete: (what: string): string => `Deleted ${what}`,
  },
  replaying: "Replaying the last four weeks of live traffic…",
  onRecentTraffic: (requests: number): string =>
    `On the last four weeks of live traffic (${countOf(requests, "request")})`,
  effectUnknown: "The effect on recent traffic is not known",
  noTraffic: "There is no recent traffic to try this on.",
};

const ja: typeof en = {
  ...common.ja,
  title: "ルール",
  description: "実行順に表示しています。優先度の数値が小さいルールが先で、予約は最後です。",
  newRule: "新規ルール",
  newReservation: "新規予約",
  atServer: "ライセンスサーバー",
  loadFailed: "ルールを読み込めませんでした",
  samplesNote:
    "サンプルはベンダー「sample」にだけ一致し、実際のジョブには影響しません。自分で作ったルールは影響します。",

  search: "ルールを検索",
  any: "すべて",
  showDisabled: "無効なものも表示",
  count: (shown, all) =>
    shown === all
      ? `全 ${all.toLocaleString("ja")} 件`
      : `${all.toLocaleString("ja")} 件中 ${shown.toLocaleString("ja")} 件`,
  noneMatch: "検索条件に一致するものはありません",
  clearFilters: "絞り込みを解除",

  list: "ルールと予約",
  ruleId: "ルール ID",
  action: "アクション",
  sentence: "内容",
  actions: {
    Cascade: "カスケード",
    RoundRobin: "ラウンドロビン",
    WeightedRoundRobin: "重み付け",
    Prefer: "優先",
    SendTo: "送り先指定",
    KeepOff: "除外",
    Deny: "拒否",
    Throttle: "スロットル",
    Wait: "待機",
    Limit: "上限",
    Reservation: "予約",
  },
  builtIn: "組み込み",
  readOnly: "読み取り専用",
  effective: (from, to, zone) => `${from ? `${from} から ` : ""}${to ? `${to} まで` : ""}適用（${zone}）`,
  enable: (id) => `${id} を有効にする`,
  view: "表示",
  duplicate: "複製",

  lastWeek: "過去 7 日間",
  neverFired: "一致なし",
  onlyNeverFired: "7 日間一致なし",
  matched: (count) => `一致 ${count} 件`,
  decided: (count) => `決定 ${count} 件`,
  matchesPerDay: (counts) => `日ごとの一致数（最後が今日）: ${counts.join("、")}`,
  lastMatched: (time) => `最後の一致: ${time}`,

  selection: "選択",
  select: (id) => `${id} を選択`,
  selectAll: "表示中のものをすべて選択",
  selected: (count) => `${count.toLocaleString("ja")} 件を選択中`,
  clearSelection: "選択を解除",
  propose: "提案する",
  several: (count) => `${count.toLocaleString("ja")} 件のルール`,
  verbs: { enable: "有効にする", disable: "無効にする", delete: "削除" },
  titles: {
    enable: (what) => `${what} を有効にする`,
    disable: (what) => `${what} を無効にする`,
    delete: (what) => `${what} を削除`,
  },
  done: {
    enable: (what) => `${what} を有効にしました`,
    disable: (what) => `${what} を無効にしました`,
    delete: (what) => `${what} を削除しました`,
  },
  replaying: "過去 4 週間の実際のリクエストをリプレイしています…",
  onRecentTraffic: (requests) => `過去 4 週間の実際のリクエスト（${requests.toLocaleString("ja")} 件）への影響`,
  effectUnknown: "最近のリクエストへの影響を確認できませんでした",
  noTraffic: "試せる最近のリクエストがありません。",
};

export const messages = { en, ja };
