import { addressOf, hostSchema, normaliseTarget } from "@usher/engine";
import { portNumber } from "./report.ts";

export interface ServerAddress {
  host: string;
  port: number;
  triad?: readonly string[];
}

/** Reads `host:port` and `port@host`. */
export function parseServerAddress(text: string): ServerAddress | undefined {
  const [, host, digits] = /^(.+):(\d+)$/.exec(normaliseTarget(text)) ?? [];
  const port = portNumber(digits);
  return host && port && hostSchema.safeParse(host).success ? { host, port } : undefined;
}

function memberAddresses(server: ServerAddress): string[] {
  return [addressOf(server), ...(server.triad ?? [])].map((member) => member.toLowerCase());
}

function withoutDomain(address: string): string {
  return /^[\d.]+:/.test(address) ? address : address.replace(/\.[^:]*/, "");
}

/**
 * Finds a server however a report spells it: in another case, with or without its domain, or as any member of its
 * triad. Taking two spellings for two servers would count their seats twice.
 */
export class ServerIndex<T extends ServerAddress> {
  readonly #exact = new Map<string, T>();
  /** Null where two servers share a short name, which then finds neither. */
  readonly #byShortName = new Map<string, T | null>();

  constructor(servers: Iterable<T> = []) {
    for (const server of servers) this.add(server);
  }

  add(server: T): void {
    for (const member of memberAddresses(server)) {
      this.#exact.set(member, server);
      const short = withoutDomain(member);
      const known = this.#byShortName.get(short);
      this.#byShortName.set(short, known === undefined || known === server ? server : null);
    }
  }

  find(server: ServerAddress): T | undefined {
    const members = memberAddresses(server);
    const exact = members.map((member) => this.#exact.get(member));
    const loose = members.map((member) => this.#exact.get(withoutDomain(member)) ?? this.#byShortName.get(member));
    return [...exact, ...loose].find((found) => found) ?? undefined;
  }
}
