export type Role = "viewer" | "editor" | "admin" | "scheduler";

export interface Caller {
  /** Lasts as long as the person or the token, where a name can change or pass to another. */
  id: string;
  /** The person's or the token's name, as history shows it. */
  name: string;
  role: Role | "anyone";
  via: "session" | "token" | "nothing";
}
