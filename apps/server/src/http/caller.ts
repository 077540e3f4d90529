export type Role = "viewer" | "editor" | "admin" | "scheduler";

export interface Caller {
  /** The person's or the token's name, as history shows it. */
  name: string;
  role: Role | "anyone";
  via: "session" | "token" | "nothing";
}
