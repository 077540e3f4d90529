import type { Locale } from "../locale.ts";
import type { NoCapacity, NoCapacityCause } from "../model/decision.ts";
import { countOf } from "./plural.ts";

type Obstacle = Pick<NoCapacity, "cause" | "decidedBy" | "reason" | "limit" | "forJob" | "isBudget" | "drawnOn">;
type Clauses = Record<NoCapacityCause, (obstacle: Obstacle) => string>;

const seats = (count: number): string => countOf(count, "seat");

const en: Clauses = {
  full: () => "no server has enough seats free",
  tooLarge: () => "no server has that many seats, so it can never start",
  serverLimit: () => "the free seats are beyond their server's limit",
  unhealthy: () => "a server that could serve it is down",
  reserved: ({ decidedBy }) => `the free seats are held by reservation ${decidedBy}`,
  keptOff: ({ decidedBy }) => `rule ${decidedBy} keeps the job off the servers that have room`,
  sentTo: ({ decidedBy }) => `rule ${decidedBy} sends the job to a server that cannot take it`,
  wait: ({ decidedBy, reason }) => `rule ${decidedBy} makes the job wait${reason ? ` (${reason})` : ""}`,
  limit: ({ decidedBy, limit }) =>
    limit === undefined
      ? `it would exceed the limit of rule ${decidedBy}`
      : limit.held === 0
        ? `rule ${decidedBy} allows only ${seats(limit.allowed)}, so it cannot start under that rule`
        : `rule ${decidedBy} allows ${seats(limit.allowed)}, with ${limit.held} held already`,
  share: ({ decidedBy }) => `it is beyond its share under rule ${decidedBy}, so jobs within theirs go first`,
  setAside: () => "the free seats are set aside for a job that is overdue",
};

const ja: Clauses = {
  full: () => "十分な空きのあるサーバーがありません",
  tooLarge: () => "それだけのシートを持つサーバーがないため、開始できません",
  serverLimit: () => "空きシートはサーバーの上限を超えています",
  unhealthy: () => "処理できるサーバーが停止しています",
  reserved: ({ decidedBy }) => `空きシートは予約 ${decidedBy} が確保しています`,
  keptOff: ({ decidedBy }) => `空きのあるサーバーをルール ${decidedBy} が除外しています`,
  sentTo: ({ decidedBy }) => `ルール ${decidedBy} の指定先サーバーでは受け入れられません`,
  wait: ({ decidedBy, reason }) => `ルール ${decidedBy} がジョブを待たせています${reason ? `（${reason}）` : ""}`,
  limit: ({ decidedBy, limit }) =>
    limit === undefined
      ? `ルール ${decidedBy} の上限を超えます`
      : limit.held === 0
        ? `ルール ${decidedBy} の上限は ${limit.allowed} シートのため、このルールの下では開始できません`
        : `ルール ${decidedBy} の上限は ${limit.allowed} シートで、すでに ${limit.held} シートを保持しています`,
  share: ({ decidedBy }) => `ルール ${decidedBy} の取り分を超えるため、取り分内のジョブが先になります`,
  setAside: () => "空きシートは、長く待っているジョブのために取り置かれています",
};

const around = {
  en: {
    drawnOn: (feature: string, clause: string): string => `in ${feature}, which it draws on, ${clause}`,
    budget: (clause: string): string => `${clause}; that budget starts again when the month ends`,
  },
  ja: {
    drawnOn: (feature: string, clause: string): string => `消費元の ${feature} で、${clause}`,
    budget: (clause: string): string => `${clause}。この予算は月が替わるとリセットされます`,
  },
};

/** Why there is no capacity, as a clause with no capital or full stop. */
export function describeCause(obstacle: Obstacle, locale: Locale = "en"): string {
  const { cause, drawnOn, isBudget } = obstacle;
  const plain = { en, ja }[locale][cause](obstacle);
  const clause = drawnOn === undefined ? plain : around[locale].drawnOn(drawnOn, plain);
  return isBudget ? around[locale].budget(clause) : clause;
}
