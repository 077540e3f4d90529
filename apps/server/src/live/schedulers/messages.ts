const en = {
  place: (place: number, pool: string): string => `It is number ${place} in line for ${pool}.`,
  holders: (pool: string, holders: string[]): string => `${pool} is held by ${holders.join(", ")}.`,
  inJobs: (user: string, seats: number): string => `${user} (${seats} in jobs)`,
  outside: (user: string, host: string, seats: number): string => `${user} (${seats} on ${host})`,
  others: (seats: number): string => `others (${seats})`,
};

const ja: typeof en = {
  place: (place, pool) => `${pool} の待ち順は ${place} 番目です。`,
  holders: (pool, holders) => `${pool} の保持者: ${holders.join("、")}。`,
  inJobs: (user, seats) => `${user}（ジョブで ${seats}）`,
  outside: (user, host, seats) => `${user}（${host} で ${seats}）`,
  others: (seats) => `その他（${seats}）`,
};

export const messages = { en, ja };
