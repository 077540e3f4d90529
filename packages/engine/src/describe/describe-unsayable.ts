import { catalogWording } from "../catalog/wording.ts";
import type { Locale } from "../locale.ts";
import type { Unsayable } from "../model/desktops.ts";
import { describeCondition } from "./describe-condition.ts";

const en = {
  dates: "from or until when a line applies",
  during: "on which days or at what hours a line applies",
  comparison: (clause: string): string => `“${clause}”: it knows only vendors, features and users, by name`,
  action: (name: string): string => `“${name}”: it can only deny and limit`,
  name: (name: string): string => `the name “${name}”: a name there is one word, without quotes`,
  everyoneTogether: "a count for everyone, or all but some, together: it has no group of everyone",
  nobody: "that seats are reserved for nobody",
  borrow: "that idle seats are lent",
  perProject: "a limit for each project",
  percentage: "a limit as a percentage",
};

const ja: typeof en = {
  dates: "適用期間",
  during: "曜日や時間帯",
  comparison: (clause) => `ベンダー、フィーチャー、ユーザーの名前以外の条件（「${clause}」）`,
  action: (name) => `拒否と上限以外のアクション（「${name}」）`,
  name: (name) => `空白や引用符を含む名前（「${name}」）`,
  everyoneTogether: "「全員」や「一部を除く全員」をまとめたシート数",
  nobody: "対象者のいない予約",
  borrow: "空きシートの貸し出し",
  perProject: "プロジェクトごとの上限",
  percentage: "割合による上限",
};

/** Completes "An options file cannot say …". */
export function describeUnsayable(unsayable: Unsayable, locale: Locale = "en"): string {
  const say = { en, ja }[locale];
  if (unsayable.what === "comparison") return say.comparison(describeCondition(unsayable.compare, locale) ?? "");
  if (unsayable.what === "name") return say.name(unsayable.name);
  if (unsayable.what !== "action") return say[unsayable.what];
  const { action } = unsayable;
  if (action.kind !== "Limit") return say.action(catalogWording[locale].actions[action.kind]);
  return action.params.borrow ? say.borrow : action.params.per === "project" ? say.perProject : say.percentage;
}
