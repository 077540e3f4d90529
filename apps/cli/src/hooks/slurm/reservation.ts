import { findPool } from "../demands.ts";
import type { HookSettings } from "../hook-settings.ts";
import { runSchedulerCommand } from "../host.ts";
import { showRecords } from "./commands.ts";
import { parseSlurmLicences } from "./jobs.ts";

const NAME = "usher";
/** It lapses by itself, so an agent that is gone for good strands no job. */
const LASTS_SECONDS = 600;
/** How soon a changed count of Slurm's, or a reservation that somebody deleted, is noticed. */
const REFRESH_MS = 15_000;

type SlurmLicence = { name: string; total: number; pool?: string };

export function listLicences(settings: HookSettings): SlurmLicence[] {
  return showRecords(settings, "licenses").flatMap(({ LicenseName: name, Total }) =>
    name ? [{ name, total: Number(Total), pool: findPool(name, settings.licences) }] : [],
  );
}

/** Takes from Slurm's count the seats that its jobs cannot have, so that they pend with the reason Licenses. */
export class LicenceReservation {
  readonly #settings: HookSettings;
  #written = { usable: "", at: 0 };

  constructor(settings: HookSettings) {
    this.#settings = settings;
  }

  leave(usable: Record<string, number>): void {
    const written = { usable: JSON.stringify(usable), at: Date.now() };
    if (written.usable === this.#written.usable && written.at < this.#written.at + REFRESH_MS) return;
    const reservations = showRecords(this.#settings, "reservations");
    const withheld = listLicences(this.#settings).flatMap(({ name, total, pool }) => {
      if (pool === undefined) return [];
      // Slurm refuses reservations that come to more than its count.
      const seats = total - Math.max(usable[pool] ?? total, reservedBySite(reservations, name));
      return seats > 0 ? [`${name}:${seats}`] : [];
    });
    if (withheld.length === 0) this.remove();
    else this.#write(withheld.join(","));
    this.#written = written;
  }

  remove(): void {
    if (this.#find()) this.#scontrol("delete");
  }

  #write(licences: string): void {
    const current = this.#find();
    const secondsLeft = Number(current?.EndTime) - Date.now() / 1000;
    if (current?.Licenses === licences && secondsLeft > LASTS_SECONDS / 2) return;
    const wanted = [`Licenses=${licences}`, `EndTime=now+${LASTS_SECONDS}`];
    if (secondsLeft > 0) {
      this.#scontrol("update", ...wanted);
    } else {
      // Slurm lists a reservation for a while after its end, and does not let it be changed.
      if (current) this.#scontrol("delete");
      this.#scontrol("create", "StartTime=now", "Users=root", "Flags=LICENSE_ONLY", ...wanted);
    }
  }

  #find(): Partial<Record<string, string>> | undefined {
    return showRecords(this.#settings, "reservations").find(({ ReservationName }) => ReservationName === NAME);
  }

  #scontrol(verb: string, ...settings: string[]): void {
    runSchedulerCommand(this.#settings, "scontrol", verb, `ReservationName=${NAME}`, ...settings);
  }
}

/** The seats of a licence in the site's own reservations that overlap the agent's. */
function reservedBySite(reservations: Partial<Record<string, string>>[], licence: string): number {
  const now = Date.now() / 1000;
  return reservations
    .filter(({ ReservationName }) => ReservationName !== NAME)
    .filter(({ StartTime, EndTime }) => Number(StartTime) <= now + LASTS_SECONDS + 1 && Number(EndTime) > now)
    .flatMap(({ Licenses = "" }) => parseSlurmLicences(Licenses).flat())
    .reduce((sum, { name, count }) => (name === licence ? sum + count : sum), 0);
}
