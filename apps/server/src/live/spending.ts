import { calendarOf, type Spending, type SpentAmount } from "@usher/engine";
import type { Committer } from "./journal/committer.ts";
import type { InForce, LiveState } from "./state/live-state.ts";
import { Meter, type MeterSettings } from "./state/meter.ts";

/** Sums the history from `monthStart`. It calls `mark` once, as it reads the live state, and stops at the time that this gives. */
export type MonthReader = (monthStart: number, mark: () => number) => Promise<SpentAmount[]>;

export interface CurrentSpending {
  /** The one that decisions read: do not change it. */
  spending: Spending;
  now: number;
}

/**
 * Gives the live state this month's spending, once something needs it. Each instance counts the history up to one
 * moment and meters what happens after it, so nothing is stored twice and a site without budgets does no work.
 */
export class SpendingKeeper {
  readMonth: MonthReader = () => Promise.reject(new Error("The history has not started."));
  private counting: Promise<void> | undefined = undefined;

  constructor(
    private readonly settings: MeterSettings,
    private readonly committer: () => Pick<Committer, "view" | "readSeats" | "replica">,
  ) {}

  isMissing({ meter }: LiveState, { policy }: InForce): boolean {
    return policy.spendingFacts.size > 0 && meter?.hasMonth !== true;
  }

  supply(): Promise<void> {
    this.counting ??= this.count().finally(() => {
      this.counting = undefined;
    });
    return this.counting;
  }

  async current(): Promise<CurrentSpending> {
    for (await this.keepRight(); ; await this.supply()) {
      const { state, now } = await this.committer().readSeats((view) => view);
      if (state.meter?.hasMonth) return { spending: state.meter.spending, now };
    }
  }

  doubt(): void {
    const { meter } = this.committer().replica.state;
    if (meter !== undefined) meter.isInDoubt = true;
  }

  /** Counts again where the history has been revised, while decisions go on with the old sums. */
  async keepRight(): Promise<void> {
    if (this.committer().replica.state.meter === undefined) return;
    await this.counting;
    const { state, now } = await this.committer().readSeats((view) => view);
    const { meter } = state;
    if (
      meter &&
      (!meter.isCounted || meter.isInDoubt || !this.isSameMonth(meter.since, now) || meter.missesGap(state, now))
    )
      await this.supply();
  }

  private isSameMonth(a: number, b: number): boolean {
    const calendar = calendarOf(this.settings.timeZone);
    return calendar.monthStart(a) === calendar.monthStart(b);
  }

  private async count(): Promise<void> {
    const committer = this.committer();
    const askedAt = committer.view.now;
    let marked: { state: LiveState; meter: Meter; carried: SpentAmount[] } | undefined;
    const amounts = await this.readMonth(calendarOf(this.settings.timeZone).monthStart(askedAt), () => {
      const { state, now } = committer.view;
      const [old, meter] = [state.meter, new Meter(state, this.settings, now)];
      const carried = old?.spending.amounts(now) ?? [];
      meter.spending.add(carried, now);
      meter.hasMonth = old?.hasMonth ?? false;
      state.meter = meter;
      state.engine.trackSpending(meter.spending);
      marked = { state, meter, carried };
      return now;
    });
    const { state, meter, carried } = marked as NonNullable<typeof marked>;
    if (!this.isSameMonth(askedAt, meter.since) || !this.isSameMonth(askedAt, committer.view.now)) return;
    meter.spending.add([...amounts, ...carried.map((spent) => ({ ...spent, amount: -spent.amount }))], meter.since);
    meter.hasMonth = true;
    meter.isCounted = true;
    // Jobs may sleep on the old sums.
    state.engine.trackSpending(meter.spending);
  }
}
