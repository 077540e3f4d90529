import type { ActionKind, GroupType } from "../model/rule.ts";
import type { RuleStatus } from "../model/schedule.ts";
import { CAPACITY_GUARD, SATURATION_GUARD } from "./built-ins.ts";
import type { Day, FactGroup, FactName } from "./facts.ts";
import type { Operator } from "./operators.ts";

export interface CatalogWording {
  factGroups: Record<FactGroup, string>;
  facts: Record<FactName, string>;
  operators: Record<Operator, string>;
  groups: Record<GroupType, string>;
  actions: Record<ActionKind, string>;
  days: Record<Day, string>;
  statuses: Record<RuleStatus, string>;
  builtIns: Record<string, string>;
  candidate: string;
  everyServer: string;
  yes: string;
  no: string;
}

const en: CatalogWording = {
  factGroups: { request: "Request", pool: "Pool", server: "Server", budget: "Budget" },
  facts: {
    vendor: "vendor",
    feature: "feature",
    user: "user",
    queue: "queue",
    project: "project",
    clientHost: "client host",
    userGroups: "user groups",
    seatsRequested: "seats requested",
    userSeats: "user's seats with this request",
    minutesWaited: "minutes waited",
    timeOfDay: "time of day",
    dayOfWeek: "day of week",
    poolAdmitsPerSecond: "pool admits per second",
    poolTotalSeats: "pool total seats",
    poolUsedSeats: "pool used seats",
    poolFreeSeats: "pool free seats",
    poolFreeSeatsAfter: "seats left free after this request",
    poolSaturationPct: "pool saturation %",
    serverId: "server id",
    serverName: "server name",
    serverHealthy: "server is healthy",
    serverTotalSeats: "server total seats",
    serverSeatsConsumed: "server seats consumed",
    serverSeatsReserved: "server seats reserved",
    serverFreeSeats: "server free seats",
    serverHasCapacity: "server has capacity for this request",
    serverConstraintHeadroom: "server constraint headroom",
    serverSaturationPct: "server saturation %",
    serverCostPerSeatHour: "server's hourly cost",
    serverCostThisMonth: "server's cost this month",
    userSeatHoursThisMonth: "this user's seat-hours this month",
    projectSeatHoursThisMonth: "this project's seat-hours this month",
    projectCostThisMonth: "this project's cost this month",
  },
  operators: {
    eq: "is",
    ne: "is not",
    in: "is one of",
    matches: "matches",
    inNetwork: "is in network",
    gt: "is greater than",
    gte: "is at least",
    lt: "is less than",
    lte: "is at most",
    between: "is between",
    containsAny: "includes any of",
  },
  groups: { allOf: "All Of", anyOf: "Any Of", not: "Not" },
  actions: {
    Cascade: "Cascade across servers in priority order",
    RoundRobin: "Round-robin across servers",
    WeightedRoundRobin: "Weighted round-robin by capacity",
    Prefer: "Prefer a server",
    SendTo: "Send to a specific server",
    KeepOff: "Keep off a server",
    Deny: "Deny the request",
    Throttle: "Throttle or hold dispatch",
    Wait: "Make the job wait",
    Limit: "Limit the seats held",
  },
  days: { Mon: "Mon", Tue: "Tue", Wed: "Wed", Thu: "Thu", Fri: "Fri", Sat: "Sat", Sun: "Sun" },
  statuses: { enabled: "Enabled", disabled: "Disabled", scheduled: "Scheduled", expired: "Expired" },
  builtIns: {
    [CAPACITY_GUARD]: "Use only servers that are healthy and have room for the whole request.",
    [SATURATION_GUARD]: "When no server is left, answer NoCapacity, so that the job waits.",
  },
  candidate: "the server that matched",
  everyServer: "every server",
  yes: "yes",
  no: "no",
};

const ja: CatalogWording = {
  factGroups: { request: "リクエスト", pool: "プール", server: "サーバー", budget: "予算" },
  facts: {
    vendor: "ベンダー",
    feature: "フィーチャー",
    user: "ユーザー",
    queue: "キュー",
    project: "プロジェクト",
    clientHost: "クライアントホスト",
    userGroups: "ユーザーのグループ",
    seatsRequested: "要求シート数",
    userSeats: "今回を含むユーザーのシート数",
    minutesWaited: "待ち時間（分）",
    timeOfDay: "時刻",
    dayOfWeek: "曜日",
    poolAdmitsPerSecond: "プールの毎秒リクエスト数",
    poolTotalSeats: "プールの総シート数",
    poolUsedSeats: "プールの使用シート数",
    poolFreeSeats: "プールの空きシート数",
    poolFreeSeatsAfter: "このリクエスト後の空きシート数",
    poolSaturationPct: "プールの使用率（%）",
    serverId: "サーバー ID",
    serverName: "サーバー名",
    serverHealthy: "サーバーが正常",
    serverTotalSeats: "サーバーの総シート数",
    serverSeatsConsumed: "サーバーのチェックアウト済みシート数",
    serverSeatsReserved: "サーバーの確保済みシート数",
    serverFreeSeats: "サーバーの空きシート数",
    serverHasCapacity: "サーバーに必要な空きがある",
    serverConstraintHeadroom: "サーバーの上限までの残り",
    serverSaturationPct: "サーバーの使用率（%）",
    serverCostPerSeatHour: "サーバーの時間単価",
    serverCostThisMonth: "サーバーの今月の費用",
    userSeatHoursThisMonth: "このユーザーの今月のシート時間",
    projectSeatHoursThisMonth: "このプロジェクトの今月のシート時間",
    projectCostThisMonth: "このプロジェクトの今月の費用",
  },
  operators: {
    eq: "次と等しい",
    ne: "次と異なる",
    in: "次のいずれか",
    matches: "パターンに一致",
    inNetwork: "ネットワーク内",
    gt: "次より大きい",
    gte: "次の値以上",
    lt: "次の値未満",
    lte: "次の値以下",
    between: "次の時間帯",
    containsAny: "いずれかを含む",
  },
  groups: { allOf: "すべて満たす", anyOf: "いずれかを満たす", not: "どれも満たさない" },
  actions: {
    Cascade: "優先順にサーバーを埋める",
    RoundRobin: "サーバーを順番に使う",
    WeightedRoundRobin: "重みに応じて振り分ける",
    Prefer: "サーバーを優先する",
    SendTo: "特定のサーバーに送る",
    KeepOff: "サーバーを除外する",
    Deny: "リクエストを拒否する",
    Throttle: "開始のペースを抑える",
    Wait: "ジョブを待たせる",
    Limit: "保持シート数を制限する",
  },
  days: { Mon: "月曜", Tue: "火曜", Wed: "水曜", Thu: "木曜", Fri: "金曜", Sat: "土曜", Sun: "日曜" },
  statuses: { enabled: "有効", disabled: "無効", scheduled: "開始待ち", expired: "期限切れ" },
  builtIns: {
    [CAPACITY_GUARD]: "正常で、リクエスト全体が収まるサーバーだけを使います。",
    [SATURATION_GUARD]: "使えるサーバーが残らない場合は NoCapacity を返し、ジョブを待たせます。",
  },
  candidate: "条件に一致したサーバー",
  everyServer: "すべてのサーバー",
  yes: "はい",
  no: "いいえ",
};

export const catalogWording = { en, ja };
