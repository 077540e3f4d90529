import { MINUTE_MS } from "@usher/engine";

const WINDOW_MS = MINUTE_MS;
const ATTEMPTS = 10;

/** Allows each address ten failed sign-ins a minute. Counts are dropped as each minute ends, which bounds memory. */
export class SignInLimit {
  private readonly attempts = new Map<string, number>();
  private windowEnd = 0;

  constructor(private readonly now: () => number) {}

  /** Counts an attempt before it is checked, so that parallel ones count too. Returns the seconds to wait, or 0. */
  attempt(address: string): number {
    const now = this.now();
    if (now >= this.windowEnd) {
      this.attempts.clear();
      this.windowEnd = now + WINDOW_MS;
    }
    const made = this.attempts.get(address) ?? 0;
    if (made >= ATTEMPTS) return Math.ceil((this.windowEnd - now) / 1000);
    this.attempts.set(address, made + 1);
    return 0;
  }

  succeeded(address: string): void {
    this.attempts.set(address, Math.max(0, (this.attempts.get(address) ?? 0) - 1));
  }
}
