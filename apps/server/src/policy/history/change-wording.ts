import { countOf } from "@usher/engine";

/** A quotation that ends in a full stop needs no second one. */
const stopped = (text: string): string => (text.endsWith(".”") ? text : `${text}.`);

const VALUES_IN_SENTENCE = 8;
const VALUES_IN_DETAIL = 50;

function firstFew(values: readonly string[], most: number, separator: string, more: (count: number) => string): string {
  return values.slice(0, most).join(separator) + (values.length > most ? more(values.length - most) : "");
}

const inEnglish = (values: readonly string[], most: number): string =>
  firstFew(values, most, ", ", (count) => ` and ${count.toLocaleString("en")} more`);
const inJapanese = (values: readonly string[], most: number): string =>
  firstFew(values, most, "、", (count) => ` ほか ${count.toLocaleString("ja")} 件`);

const en = {
  fields: {
    priority: "Priority",
    description: "Description",
    effectiveFrom: "Effective from",
    effectiveTo: "Effective to",
    start: "Time",
    timeZone: "Time zone",
    id: "Id",
    host: "Host",
    total: "Total seats",
    consumed: "Seats consumed",
    reserved: "Seats reserved",
    limit: "Limit",
    costPerSeatHour: "Cost per seat-hour",
    triad: "Triad",
    manager: "Licence manager",
    expiries: "Expiry",
  },
  set: (field: string, to: string): string => stopped(`${field}: ${to}`),
  changed: (field: string, from: string, to: string): string => stopped(`${field} changed from ${from} to ${to}`),
  cleared: (field: string, from: string): string => `${field} removed (was ${from}).`,
  quoted: (text: string): string => `“${text}”`,
  enabled: "Enabled.",
  disabled: "Disabled.",
  atServer: "Also at the licence server.",
  jobsAlone: "No longer at the licence server.",
  healthy: "Marked healthy.",
  unhealthy: "Marked unhealthy.",
  onlyInJson: "The details are in the JSON.",
  list: (id: string, values: readonly string[]): string =>
    values.length === 0 ? `${id} is empty.` : `${id} holds ${inEnglish(values, VALUES_IN_SENTENCE)}.`,
  valuesAdded: (values: string[]): string => `Added ${inEnglish(values, VALUES_IN_DETAIL)}.`,
  valuesRemoved: (values: string[]): string => `Removed ${inEnglish(values, VALUES_IN_DETAIL)}.`,
  expiry: (date: string, seats?: number): string => (seats === undefined ? date : `${seats} on ${date}`),
  pool: (label: string, servers: string[]): string => `${label} has ${servers.join(", ") || "no servers"}.`,
  seatsOn: (seats: number, server: string): string => `${countOf(seats, "seat")} on ${server}`,
  ofServer: (server: string, detail: string): string => `${server}: ${detail}`,
  poolOrder: (labels: string[]): string => `The pools are listed as ${labels.join(", ")}.`,
};

const ja: typeof en = {
  fields: {
    priority: "優先度",
    description: "説明",
    effectiveFrom: "適用開始",
    effectiveTo: "適用終了",
    start: "時刻",
    timeZone: "タイムゾーン",
    id: "ID",
    host: "ホスト",
    total: "総シート数",
    consumed: "使用中シート数",
    reserved: "確保済みシート数",
    limit: "上限",
    costPerSeatHour: "シート時間単価",
    triad: "トライアド",
    manager: "ライセンスマネージャー",
    expiries: "有効期限",
  },
  set: (field, to) => `${field}：${to}。`,
  changed: (field, from, to) => `${field}を ${from} から ${to} に変更しました。`,
  cleared: (field, from) => `${field}（${from}）を削除しました。`,
  quoted: (text) => `「${text}」`,
  enabled: "有効にしました。",
  disabled: "無効にしました。",
  atServer: "ライセンスサーバーにも適用します。",
  jobsAlone: "ライセンスサーバーへの適用をやめました。",
  healthy: "正常にしました。",
  unhealthy: "異常にしました。",
  onlyInJson: "詳細は JSON をご覧ください。",
  list: (id, values) =>
    values.length === 0 ? `${id} は空です。` : `${id}：${inJapanese(values, VALUES_IN_SENTENCE)}。`,
  valuesAdded: (values) => `${inJapanese(values, VALUES_IN_DETAIL)} を追加しました。`,
  valuesRemoved: (values) => `${inJapanese(values, VALUES_IN_DETAIL)} を削除しました。`,
  expiry: (date, seats) => (seats === undefined ? date : `${date} に ${seats} シート`),
  pool: (label, servers) => `${label}：${servers.join("、") || "サーバーなし"}。`,
  seatsOn: (seats, server) => `${server} に ${seats} シート`,
  ofServer: (server, detail) => `${server}：${detail}`,
  poolOrder: (labels) => `プールの順序：${labels.join("、")}。`,
};

export const changeWording = { en, ja };
export type ChangeWording = typeof en;
