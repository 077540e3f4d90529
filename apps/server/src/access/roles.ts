import type { Caller, Role } from "../http/caller.ts";

export const USER_ROLES = ["viewer", "editor", "admin"] as const;
export const ROLES = [...USER_ROLES, "scheduler"] as const satisfies Role[];

export type UserRole = (typeof USER_ROLES)[number];
export type { Role };

export const ANONYMOUS: Caller = { id: "", name: "anonymous", role: "anyone", via: "nothing" };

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
