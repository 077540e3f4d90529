import type { FactName } from "../catalog/facts.ts";
import { catalogWording } from "../catalog/wording.ts";
import { MISSING, type Phrases } from "./phrases.ts";

const words = catalogWording.ja;
const counts = new Intl.NumberFormat("ja");

const SUBJECTS: Partial<Record<FactName, string>> = {
  poolSaturationPct: "プールの使用率",
  serverSaturationPct: "サーバーの使用率",
};

/** What follows the value: plain, then negated. */
const ENDINGS = {
  eq: ["である", "以外である"],
  in: ["のいずれかである", "のいずれでもない"],
  matches: ["に一致する", "に一致しない"],
  inNetwork: ["の範囲内である", "の範囲外である"],
  gt: ["より大きい"],
  gte: ["以上である"],
  lt: ["未満である"],
  lte: ["以下である"],
  between: ["の間である", "の間ではない"],
  contains: ["を含む", "を含まない"],
  containsAny: ["のいずれかを含む", "のいずれも含まない"],
};

const LIMITED = { all: "該当するジョブの合計", user: "各ユーザー", project: "各プロジェクト" };

/** Clauses are built in the plain form, and take another before "and" or before a noun. */
const CONTINUATIVE: [RegExp, string][] = [
  [/である$/, "で"],
  [/する$/, "し"],
  [/ある$/, "あり"],
  [/含む$/, "含み"],
  [/しない$/, "せず"],
  [/含まない$/, "含まず"],
  [/い$/, "く"],
];

function continuative(clause: string): string {
  const [ending, form] = CONTINUATIVE.find(([pattern]) => pattern.test(clause)) ?? [/$/, ""];
  return clause.replace(ending, form);
}

function beforeNoun(clause: string): string {
  return clause.replace(/正常である$/, "正常な").replace(/である$/, "の");
}

export const japanese: Phrases = {
  quote: (text) => `「${text}」`,
  blank: "空欄",
  list: (values, omitted) => values.join("、") + (omitted > 0 ? `ほか${counts.format(omitted)}件` : ""),
  compare: (fact, op, value, negated) =>
    `${SUBJECTS[fact] ?? words.facts[fact]}が${value.join("から")}${ENDINGS[op][negated ? 1 : 0]}`,
  inList(fact, op, list, negated) {
    const [plain, negative] =
      op === "matches" ? ["のいずれかに一致する", "のいずれにも一致しない"] : ENDINGS[op === "ne" ? "eq" : op];
    return `${words.facts[fact]}がリスト「${list}」${negated ? negative : plain}`;
  },
  flag(fact, holds) {
    const label = words.facts[fact];
    if (label.endsWith("ある")) return holds ? label : label.replace(/ある$/, "ない");
    return label + (holds ? "である" : "ではない");
  },
  join(kind, clauses) {
    const leading = clauses
      .slice(0, -1)
      .map((clause) => (kind === "all" ? `${continuative(clause)}、かつ` : `${clause}か、`));
    return leading.join("") + clauses.at(-1);
  },
  nested: (clause) => `（${clause}）`,
  moreConditions: (count) => `ほか${counts.format(count)}件の条件に該当する`,
  seats: (count) => `${count}シート`,
  cascade(steps) {
    const [first, ...rest] = steps.map(
      ({ server, limit }) => `${server}を${limit === undefined ? "" : `${limit}まで`}`,
    );
    if (rest.length === 0) return `まず${first}使います`;
    return `まず${first}使い、次に${rest.join("、その次に")}使います`;
  },
  roundRobin: "サーバーを順番に使います",
  weighted: (weights) =>
    `重み（${weights.map(({ server, weight }) => `${server}: ${weight}`).join("、")}）に応じて振り分けます`,
  prefer: (server) => `${server}を優先します`,
  sendTo: (server) => `${server}だけに送ります`,
  keepOff: (server) => `${server}を除外します`,
  deny: (reason) => (reason ? `「${reason}」と伝えて拒否します` : "リクエストを拒否します"),
  throttle: (maxPerSecond, maxHoldSeconds) =>
    `開始を毎秒${maxPerSecond}件までに抑え、超えた分は${maxHoldSeconds === "0" ? "すぐに延期します" : `最大${maxHoldSeconds}秒待たせます`}`,
  wait: (reason) => (reason ? `「${reason}」と伝えてジョブを待たせます` : "ジョブを待たせます"),
  shareOfPool: (pct) => `プールの${pct}%`,
  limit: (amount, per, borrow) =>
    borrow
      ? `${LIMITED[per]}の取り分を${amount}とし、空いているシートはそれを超えて貸し出します`
      : `${LIMITED[per]}を${amount}までに制限します`,
  rule: (when, actions) =>
    `${when === undefined ? "すべてのリクエストについて" : `${beforeNoun(when)}場合`}、${actions.length === 0 ? MISSING : `${actions.join("。また、")}。`}`,
  reservation: (seats, pool, when, during) =>
    `${during === undefined ? "" : `${beforeNoun(during)}とき、`}${when === undefined ? "すべての" : beforeNoun(when)}リクエストのために、${pool}を${seats}確保します。`,
};
