import { catalogWording } from "../catalog/wording.ts";
import type { Locale } from "../locale.ts";
import type { Unsayable } from "../model/desktops.ts";
import { describeCondition } from "./describe-condition.ts";

const en = {
  dates: "from or until when a line applies",
  during: "on which days or at what hours a line applies",
  comparison: (clause: string): string => `“${clause}”: it knows only vendors, features and users, by name`,
  action: (name: string): string => `“${name}”: it can only deny and limit`,
  borrow: "that idle seats are lent",
  perProject: "a limit for each project",
  percentage: "a limit as a percentage",
};

const ja: typeof en = {
  dates: "適用期間",
  during: "曜日や時間帯",
  comparison: (clause) => `ベンダー、フィーチャー、ユーザーの名前以外の条件（「${clause}」）`,
  action: (name) => `拒否と上限以外のアクション（「${name}」）`,
  borrow: "空きシートの貸し出し",
  perProject: "プロジェクトごとの上限",
  percentage: "割合による上限",
};

/** Completes "An options file cannot say …". */
export function describeUnsayable(unsayable: Unsayable, locale: Locale = "en"): string {
  const say = { en, ja }[locale];
  if (unsayable.what === "comparison") return say.comparison(describeCondition(unsayable.compare, locale) ?? "");
  if (unsayable.what !== "action") return say[unsayable.what];
  const { action } = unsayable;
  if (action.kind !== "Limit") return say.action(catalogWording[locale].actions[action.kind]);
  return action.params.borrow ? say.borrow : action.params.per === "project" ? say.perProject : say.percentage;
}
