import { findPool } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { runSchedulerCommand } from "../host.ts";
import { showRecords } from "./commands.ts";
import { parseSlurmLicences } from "./jobs.ts";

const NAME = "usher";
/** It lapses by itself, so an agent that is gone for good strands no job. */
const LASTS_SECONDS = 600;
const RENEW_WITH_SECONDS_LEFT = 400;
/** How soon a changed count of Slurm's, or a reservation that somebody deleted, is noticed. */
const REFRESH_MS = { busy: 15_000, idle: 240_000 };
/** Without FLEX, backfill expects the seats back at the reservation's end, and keeps nodes for jobs that cannot start. */
export const RESERVATION_KIND = ["Users=root", "Flags=LICENSE_ONLY,FLEX"];

type Reservation = Partial<Record<string, string>>;
/** `deficit` is what Slurm itself keeps back for use elsewhere, where a site feeds it `LastConsumed`. */
type SlurmLicence = { name: string; total: number; deficit: number; pool?: string };

export function listLicences(settings: HookSettings): SlurmLicence[] {
  return showRecords(settings, "licenses").flatMap(({ LicenseName: name, Total, LastDeficit = 0 }) =>
    name ? [{ name, total: Number(Total), deficit: Number(LastDeficit), pool: findPool(name, settings.licences) }] : [],
  );
}

/** Takes from Slurm's count the seats that its jobs cannot have, so that they pend with the reason Licenses. */
export class LicenceReservation {
  readonly #settings: HookSettings;
  #written = { usable: "", at: 0 };

  constructor(settings: HookSettings) {
    this.#settings = settings;
  }

  leave(usable: Record<string, number>, isBusy: boolean): void {
    const written = { usable: JSON.stringify(usable), at: Date.now() };
    const isRecent = written.at < this.#written.at + REFRESH_MS[isBusy ? "busy" : "idle"];
    if (isRecent && written.usable === this.#written.usable) return;
    const reservations = showRecords(this.#settings, "reservations");
    const withheld = listLicences(this.#settings).flatMap(({ name, total, deficit, pool }) => {
      if (pool === undefined) return [];
      // Slurm refuses reservations that come to more than its count.
      const seats = total - Math.max((usable[pool] ?? total) + deficit, reservedBySite(reservations, name));
      return seats > 0 ? [`${name}:${seats}`] : [];
    });
    const current = findOwn(reservations);
    if (withheld.length > 0) this.#write(withheld.join(","), current);
    else if (current) this.#scontrol("delete");
    this.#written = written;
  }

  remove(): void {
    if (findOwn(showRecords(this.#settings, "reservations"))) this.#scontrol("delete");
  }

  #write(licences: string, current: Reservation | undefined): void {
    const secondsLeft = Number(current?.EndTime) - Date.now() / 1000;
    if (current?.Licenses === licences && secondsLeft > RENEW_WITH_SECONDS_LEFT) return;
    const wanted = [`Licenses=${licences}`, `EndTime=now+${LASTS_SECONDS}`];
    if (secondsLeft > 0) {
      this.#scontrol("update", "Flags=FLEX", ...wanted);
    } else {
      // Slurm lists a reservation for a while after its end, and does not let it be changed.
      if (current) this.#scontrol("delete");
      this.#scontrol("create", "StartTime=now", ...RESERVATION_KIND, ...wanted);
    }
  }

  #scontrol(verb: string, ...settings: string[]): void {
    runSchedulerCommand(this.#settings, "scontrol", verb, `ReservationName=${NAME}`, ...settings);
  }
}

function findOwn(reservations: Reservation[]): Reservation | undefined {
  return reservations.find(({ ReservationName }) => ReservationName === NAME);
}

/** The seats of a licence in the site's own reservations that overlap the agent's. */
function reservedBySite(reservations: Reservation[], licence: string): number {
  const now = Date.now() / 1000;
  return reservations
    .filter(({ ReservationName }) => ReservationName !== NAME)
    .filter(({ StartTime, EndTime }) => Number(StartTime) <= now + LASTS_SECONDS + 1 && Number(EndTime) > now)
    .flatMap(({ Licenses = "" }) => parseSlurmLicences(Licenses).flat())
    .reduce((sum, { name, count }) => (name === licence ? sum + count : sum), 0);
}
