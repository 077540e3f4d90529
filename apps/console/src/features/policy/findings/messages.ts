import type { FindingCode } from "@usher/analysis";
import { common } from "../../../i18n/common.ts";

const codes: Record<FindingCode, string> = {
  DeniesEverything: "Denies everything",
  NeverMatches: "Never matches",
  Shadowed: "Shadowed",
  ConflictingSend: "Conflicting sends",
  LimitPassesNobody: "Nobody can pass",
  WaitNeverEnds: "Waits for ever",
  SendToKeptOff: "Sent and kept off",
  SendBypassesGuard: "Bypasses a guard",
  DistributionOverridden: "Overridden",
  UnknownTarget: "Unknown server",
  UnknownName: "Unknown name",
  ServerConditionDenies: "One server denies all",
  HoldExceedsAdapterTimeout: "Hold too long",
  NotForDesktops: "Not for desktops",
  Expired: "Expired",
  SeatsExpire: "Seats expire",
};

const en = {
  ...common.en,
  codes,
  title: "Findings",
  showWitness: "Show in dry run",
  more: (count: number): string => `And ${count.toLocaleString("en")} more.`,
  undecided: "Analysis could not settle every question about this draft, so nothing is proven there, either way.",
  failed: (cause: string): string => `This draft has not been analysed. ${cause}`,
};

const ja: typeof en = {
  ...common.ja,
  codes: {
    DeniesEverything: "すべて拒否",
    NeverMatches: "一致しない",
    Shadowed: "実行されない",
    ConflictingSend: "送り先の競合",
    LimitPassesNobody: "誰も通れない上限",
    WaitNeverEnds: "終わらない待機",
    SendToKeptOff: "送り先が除外済み",
    SendBypassesGuard: "保護ルールの迂回",
    DistributionOverridden: "振り分けが無効",
    UnknownTarget: "不明なサーバー",
    UnknownName: "不明な名前",
    ServerConditionDenies: "1 台の状態で全体を拒否",
    HoldExceedsAdapterTimeout: "保留時間が長すぎる",
    NotForDesktops: "デスクトップには適用されない",
    Expired: "期限切れ",
    SeatsExpire: "シートの期限が近い",
  },
  title: "検出された問題",
  showWitness: "ドライランで確認",
  more: (count) => `ほか ${count.toLocaleString("ja")} 件`,
  undecided: "この下書きには解析しきれなかった点があります。その点については、問題の有無は証明されていません。",
  failed: (cause) => `この下書きは解析されていません。${cause}`,
};

export const messages = { en, ja };
