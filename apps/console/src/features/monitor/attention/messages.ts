import type { AttentionCode } from "@usher/server/contract";

type Words = Record<AttentionCode, [name: string, remedy: string]>;

const en = {
  description: "The most urgent first. An item goes when its cause does.",
  codes: {
    ServerDown: ["Server down", "See the server"],
    FeatureMissing: ["Feature missing", "See the pool"],
    AgentSilent: ["Agent silent", "See the agent"],
    ScheduleFailed: ["Schedule failed", "Review"],
    CheckFailing: ["Check failing", "See the checks"],
    LongWait: ["Long wait", "See the queue"],
    ScheduleAtRisk: ["Schedule at risk", "Review"],
    Overdrawn: ["Overdrawn", "See the holders"],
    Undeclared: ["Undeclared", "See the holders"],
    Expiring: ["Expiry", "See the pool"],
    BudgetRunningOut: ["Budget", "See the rule"],
    LongCheckout: ["Long checkout", "See the holders"],
    AwaitingReview: ["To review", "Review"],
  } as Words,
  since: (at: string): string => `Since ${at}`,
  nothing: "Nothing needs attention",
  nothingHint: "Servers, agents, expiries, waits, checkouts, budgets, checks and proposals are watched.",
  omitted: (counts: string): string => `Not listed: ${counts}. They move up as others go or are snoozed.`,
  unchecked: (names: string): string => `Could not be looked for: ${names}. The server's log says why.`,
  snooze: "Snooze",
  snoozeFor: { 1: "For an hour", 24: "For a day", 168: "For a week", 720: "For 30 days" },
  snoozed: "Snoozed",
  snoozedHint: "Left out of the badge and the metric, for everyone.",
  snoozedUntil: (at: string, by: string): string => `Snoozed until ${at} by ${by}`,
  wasSnoozed: "Snoozed for everyone",
  wake: "Wake",
};

const ja: typeof en = {
  description: "緊急度の高い順です。原因が解消すると項目は消えます。",
  codes: {
    ServerDown: ["サーバー異常", "サーバーを見る"],
    FeatureMissing: ["フィーチャーなし", "プールを見る"],
    AgentSilent: ["エージェント無応答", "エージェントを見る"],
    ScheduleFailed: ["予約適用の失敗", "レビュー"],
    CheckFailing: ["チェック失敗", "チェックを見る"],
    LongWait: ["長い待ち", "待ち行列を見る"],
    ScheduleAtRisk: ["予約適用に支障", "レビュー"],
    Overdrawn: ["超過使用", "保持者を見る"],
    Undeclared: ["未申告", "保持者を見る"],
    Expiring: ["有効期限", "プールを見る"],
    BudgetRunningOut: ["予算", "ルールを見る"],
    LongCheckout: ["長期の使用", "保持者を見る"],
    AwaitingReview: ["レビュー待ち", "レビュー"],
  },
  since: (at) => `${at} から`,
  nothing: "対応が必要な項目はありません",
  nothingHint: "サーバー、エージェント、有効期限、待ち、チェックアウト、予算、チェック、提案を監視しています。",
  omitted: (counts) => `表示していない項目：${counts}。ほかの項目が解消またはスヌーズされると表示されます。`,
  unchecked: (names) => `確認できなかった項目：${names}。原因はサーバーのログにあります。`,
  snooze: "スヌーズ",
  snoozeFor: { 1: "1 時間", 24: "1 日", 168: "1 週間", 720: "30 日" },
  snoozed: "スヌーズ中",
  snoozedHint: "全員のバッジとメトリクスから除かれます。",
  snoozedUntil: (at, by) => `${by} が ${at} までスヌーズ`,
  wasSnoozed: "全員に対してスヌーズしました",
  wake: "解除",
};

export const messages = { en, ja };
