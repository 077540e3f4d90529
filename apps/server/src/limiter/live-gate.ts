import { type GateSettings, TokenGate } from "@usher/limiter";

export interface Claim {
  /** Whether the token was granted. */
  answer: Promise<boolean>;
  /** Gives the token back, or stops waiting for it. Repeating it does nothing. */
  finish(): void;
}

/** Drives a `TokenGate` with real time. The clock is monotonic, so setting the date cannot stall the queue. */
export class LiveGate {
  refused = 0;
  readonly #gate: TokenGate<(granted: boolean) => void>;
  #timer?: NodeJS.Timeout;
  #timerAt = Number.POSITIVE_INFINITY;

  constructor(settings: GateSettings) {
    this.#gate = new TokenGate(settings, 1, {
      granted: ({ subject: answer }) => answer(true),
      refused: ({ subject: answer }) => {
        this.refused++;
        answer(false);
      },
    });
  }

  get inUse(): number {
    return this.#gate.inUse;
  }

  get waiting(): number {
    return this.#gate.waiting;
  }

  configure(settings: GateSettings): void {
    this.#gate.configure(settings);
    this.#advance();
  }

  claim(user: string, privileged: boolean): Claim {
    let settle: (granted: boolean) => void = () => {};
    const answer = new Promise<boolean>((resolve) => {
      settle = resolve;
    });
    const ticket = this.#gate.request(settle, user, privileged, performance.now());
    this.#setTimer();
    return {
      answer,
      finish: (): void => {
        if (ticket.state === "done") return;
        this.#gate.finish(ticket);
        settle(false);
        this.#advance();
      },
    };
  }

  #advance(): void {
    this.#gate.advance(performance.now());
    this.#setTimer();
  }

  /** A timer that is set too early does no harm, so it is only ever brought forward. */
  #setTimer(): void {
    const dueAt = this.#gate.nextDueAt;
    if (dueAt >= this.#timerAt) return;
    clearTimeout(this.#timer);
    this.#timerAt = dueAt;
    const wake = (): void => {
      this.#timerAt = Number.POSITIVE_INFINITY;
      this.#advance();
    };
    this.#timer = setTimeout(wake, Math.max(1, dueAt - performance.now())).unref();
  }
}
