export const USER_ROLES = ["viewer", "editor", "admin"] as const;
export const ROLES = [...USER_ROLES, "scheduler"] as const;

export type UserRole = (typeof USER_ROLES)[number];
export type Role = (typeof ROLES)[number];

export interface Caller {
  /** The person's or the token's name, as history shows it. */
  name: string;
  role: Role | "anyone";
  via: "session" | "token" | "nothing";
}

export const ANONYMOUS: Caller = { name: "anonymous", role: "anyone", via: "nothing" };

const COVERS: Record<Caller["role"], readonly Caller["role"][]> = {
  anyone: ["anyone"],
  scheduler: ["anyone", "scheduler"],
  viewer: ["anyone", "viewer"],
  editor: ["anyone", "viewer", "editor"],
  admin: ["anyone", "viewer", "editor", "admin", "scheduler"],
};

export function covers(role: Caller["role"], needed: Caller["role"]): boolean {
  return COVERS[role].includes(needed);
}
