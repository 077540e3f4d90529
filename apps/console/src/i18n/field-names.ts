import type { Locale } from "@usher/engine";

/** English and Japanese. Before a number, a plural names one of its items. */
const NAMES: Partial<Record<string, [string, string]>> = {
  at: ["Time", "日時"],
  atMs: ["Time", "日時"],
  checks: ["Check", "チェック"],
  description: ["Description", "説明"],
  durationMs: ["Duration", "実行時間"],
  edits: ["Change", "変更"],
  effectiveFrom: ["Effective from", "適用開始"],
  effectiveTo: ["Effective until", "適用終了"],
  expect: ["Expectation", "期待する結果"],
  expiries: ["Expiry", "有効期限"],
  fact: ["Fact", "項目"],
  feature: ["Feature", "フィーチャー"],
  host: ["Host", "ホスト"],
  id: ["Id", "ID"],
  items: ["Condition", "条件"],
  limit: ["Limit", "上限"],
  lists: ["List", "リスト"],
  name: ["Name", "名前"],
  op: ["Operator", "演算子"],
  outages: ["Outage", "停止"],
  override: ["Reason", "理由"],
  pct: ["Percentage", "割合"],
  pools: ["Pool", "プール"],
  port: ["Port", "ポート"],
  priority: ["Priority", "優先度"],
  project: ["Project", "プロジェクト"],
  requests: ["Request", "リクエスト"],
  reservations: ["Reservation", "予約"],
  rules: ["Rule", "ルール"],
  seats: ["Seats", "シート数"],
  server: ["Server", "サーバー"],
  servers: ["Server", "サーバー"],
  start: ["Start", "開始"],
  target: ["Server", "サーバー"],
  text: ["Text", "本文"],
  then: ["Action", "アクション"],
  timeZone: ["Time zone", "タイムゾーン"],
  title: ["Title", "タイトル"],
  total: ["Total seats", "総シート数"],
  used: ["Seats in use", "使用中のシート数"],
  user: ["User", "ユーザー"],
  value: ["Value", "値"],
  values: ["Value", "値"],
  vendor: ["Vendor", "ベンダー"],
  when: ["Conditions", "条件"],
};

/** Keys that only wrap others. */
const WRAPPERS = new Set(["value", "params", "when", "item", "scenario", "draft"]);

function spellOut(key: string): string {
  const words = key.replace(/Ms$/, "").replace(/[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** An error's place for a person: `pools.3.servers.0.total` is "Pool 4 › Server 1 › Total seats". */
export function describePath(path: string, locale: Locale): string {
  const steps = [...path.matchAll(/([^.]+)(?:\.(\d+)(?=\.|$))?/g)];
  return steps
    .filter(([, key = "", index], at) => index !== undefined || at === steps.length - 1 || !WRAPPERS.has(key))
    .map(([, key = "", index]) => {
      const name = (Object.hasOwn(NAMES, key) && NAMES[key]?.[locale === "ja" ? 1 : 0]) || spellOut(key);
      return index === undefined ? name : `${name} ${Number(index) + 1}`;
    })
    .join(" › ");
}
