import { randomUUID } from "node:crypto";
import type { Kysely } from "kysely";
import type { Core } from "../core.ts";
import { isSameName, toAccountName } from "./names.ts";
import type { UserRole } from "./roles.ts";
import type { AccessTables } from "./tables.ts";

export interface User {
  id: string;
  name: string;
  role: UserRole;
  /** How the person signs in. The role of a `provider` user follows their groups. */
  source: "link" | "provider";
  createdAt: string;
  signedInAt: string | null;
}

export type UserRefusal = "UnknownUser" | "NameTaken" | "LastAdmin" | "ManagedByProvider";

const HOST_ADMIN_ID = "host";

type Row = AccessTables["users"];
type Db = Kysely<AccessTables>;

export class Users {
  constructor(private readonly core: Pick<Core, "store" | "now">) {}

  async list(): Promise<User[]> {
    const db = this.core.store.db.withTables<AccessTables>();
    return (await db.selectFrom("users").selectAll().orderBy("created_at").orderBy("name").execute()).map(toUser);
  }

  create(name: string, role: UserRole): Promise<User | UserRefusal> {
    return this.write(async (db) => ((await isTaken(db, name)) ? "NameTaken" : this.insert(db, name, role, null)));
  }

  setRole(id: string, role: UserRole): Promise<User | UserRefusal> {
    return this.write(async (db) => {
      const row = await find(db, "id", id);
      if (!row) return "UnknownUser";
      if (row.subject !== null) return "ManagedByProvider";
      if (role !== "admin" && (await isLastAdmin(db, row))) return "LastAdmin";
      await db.updateTable("users").set({ role }).where("id", "=", id).execute();
      return toUser({ ...row, role });
    });
  }

  /** Ends the person's sessions and links too. */
  remove(id: string): Promise<User | UserRefusal> {
    return this.write(async (db) => {
      const row = await find(db, "id", id);
      if (!row) return "UnknownUser";
      if (await isLastAdmin(db, row)) return "LastAdmin";
      await db.deleteFrom("users").where("id", "=", id).execute();
      return toUser(row);
    });
  }

  /** Finds a person by the provider's subject and never by name, which people can often choose for themselves. */
  fromProvider(subject: string, wantedName: string, role: UserRole): Promise<User> {
    return this.write(async (db) => {
      const row = await find(db, "subject", subject);
      const name = await freeName(db, toAccountName(wantedName), row?.name);
      if (!row) return this.insert(db, name, role, subject);
      await db.updateTable("users").set({ name, role }).where("id", "=", row.id).execute();
      return toUser({ ...row, name, role });
    });
  }

  /** For someone whom the provider no longer puts in any group with a role. */
  async forget(subject: string): Promise<void> {
    await this.write((db) => db.deleteFrom("users").where("subject", "=", subject).execute());
  }

  /** Someone who may be given a sign-in link. */
  async linkUser(by: "id" | "name", value: string): Promise<User | UserRefusal> {
    const row = await find(this.core.store.db.withTables<AccessTables>(), by, value);
    if (!row) return "UnknownUser";
    return row.subject === null ? toUser(row) : "ManagedByProvider";
  }

  /** The account of whoever runs the host, made if there is none. History never credits its changes to a person. */
  hostAdmin(): Promise<User> {
    return this.write(async (db) => {
      const row = await find(db, "id", HOST_ADMIN_ID);
      if (!row) return this.insert(db, await freeName(db, "admin"), "admin", null, HOST_ADMIN_ID);
      await db.updateTable("users").set({ role: "admin" }).where("id", "=", row.id).execute();
      return toUser({ ...row, role: "admin" });
    });
  }

  /** Whether the admins have removed or demoted the host's account, which a restart must not undo. */
  async isHostAdminRetired(): Promise<boolean> {
    const users = await this.list();
    return users.length > 0 && !users.some(({ id, role }) => id === HOST_ADMIN_ID && role === "admin");
  }

  private write<T>(work: (db: Db) => Promise<T>): Promise<T> {
    return this.core.store.transaction("accounts", (trx) => work(trx.withTables<AccessTables>()));
  }

  private async insert(
    db: Db,
    name: string,
    role: UserRole,
    subject: string | null,
    id: string = randomUUID(),
  ): Promise<User> {
    const row = { id, name, role, subject, created_at: this.core.now(), signed_in_at: null };
    await db.insertInto("users").values(row).execute();
    return toUser(row);
  }
}

function find(db: Db, column: "id" | "name" | "subject", value: string): Promise<Row | undefined> {
  return db.selectFrom("users").selectAll().where(column, "=", value).executeTakeFirst();
}

async function isTaken(db: Db, name: string, own?: string): Promise<boolean> {
  const users = await db.selectFrom("users").select("name").execute();
  return users.some((user) => user.name !== own && isSameName(user.name, name));
}

async function freeName(db: Db, wanted: string, own?: string): Promise<string> {
  let name = wanted;
  for (let n = 2; name !== own && (await isTaken(db, name, own)); n++) name = `${wanted} (${n})`;
  return name;
}

async function isLastAdmin(db: Db, row: Row): Promise<boolean> {
  const others = db.selectFrom("users").select("id").where("role", "=", "admin").where("id", "!=", row.id);
  return row.role === "admin" && (await others.executeTakeFirst()) === undefined;
}

function toUser({ id, name, role, subject, created_at, signed_in_at }: Row): User {
  return {
    id,
    name,
    role,
    source: subject === null ? "link" : "provider",
    createdAt: new Date(created_at).toISOString(),
    signedInAt: signed_in_at === null ? null : new Date(signed_in_at).toISOString(),
  };
}
