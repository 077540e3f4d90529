import { hash, randomBytes } from "node:crypto";

export function newSecret(): string {
  return randomBytes(32).toString("base64url");
}

/** Secrets are 256 random bits, so a fast hash is enough to make a stolen store useless. */
export function hashSecret(secret: string): string {
  return hash("sha256", secret, "base64url");
}
