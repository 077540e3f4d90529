import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { atEnd } from "@usher/server/testing/scratch.ts";

/** Either seats of one feature, or tokens that each product takes several of. */
export interface Stock {
  counted: string;
  total: number;
  /** What one seat of each product takes of the counted feature. */
  costs: Record<string, number>;
}

type Checkout = { feature: string; seats: number; user: string; host: string; handle: number };

export const VENDOR = "acme";

/** Stands in for a FlexLM server on loopback: it lists every checkout, and refuses one too many. */
export class LicenceServer {
  refused = 0;
  port = 0;
  readonly #checkouts = new Set<Checkout>();
  #lastHandle = 100;

  constructor(readonly stock: Stock) {}

  /** Writes `lmutil`, and `solve FEATURE SEATS SECONDS`, which finds the server as a vendor's program would. */
  async start(dir: string): Promise<void> {
    const server = createServer((socket) => {
      socket.on("error", () => socket.destroy());
      socket.once("data", (line) => {
        const [feature = "", seats, user = "", host = ""] = `${line}`.trim().split(" ");
        if (seats === undefined) return socket.end(this.#report());
        const checkIn = this.checkOut(feature, Number(seats), user, host);
        if (checkIn) socket.on("close", checkIn).write("granted\n");
        else socket.end("refused\n");
      });
    }).listen(0, "127.0.0.1");
    await once(server, "listening");
    atEnd(() => server.close());
    this.port = (server.address() as AddressInfo).port;
    const programs = {
      lmutil: `exec 3<>/dev/tcp/127.0.0.1/${this.port}; echo status >&3; exec /bin/cat <&3`,
      solve: `exec 3<>/dev/tcp/127.0.0.1/\${ACME_LICENSE_FILE%@*} || exit
echo "$1 $2 $(id -un) $HOSTNAME" >&3; read -r answer <&3; [ "$answer" = granted ] && sleep "$3"`,
    };
    for (const [name, body] of Object.entries(programs))
      writeFileSync(`${dir}/${name}`, `#!/bin/bash\n${body}\n`, { mode: 0o755 });
  }

  /** Returns what checks the seats in, or nothing if they are refused. */
  checkOut(feature: string, seats: number, user: string, host: string): (() => void) | undefined {
    const checkout = { feature, seats, user, host, handle: ++this.#lastHandle };
    const used = [...this.#checkouts, checkout].reduce((sum, each) => sum + this.#seatsOf(each, this.stock.counted), 0);
    if (used > this.stock.total) {
      this.refused++;
      return undefined;
    }
    this.#checkouts.add(checkout);
    return () => void this.#checkouts.delete(checkout);
  }

  #seatsOf({ feature, seats }: Checkout, wanted: string): number {
    if (wanted === this.stock.counted) return seats * (this.stock.costs[feature] ?? 1);
    return wanted === feature ? seats : 0;
  }

  /** As for a suite, a checkout shows under its product and under what that draws on. */
  #report(): string {
    const { counted, total, costs } = this.stock;
    const features = [counted, ...Object.keys(costs)].map((feature) => {
      const held = [...this.#checkouts].filter((checkout) => this.#seatsOf(checkout, feature) > 0);
      const used = held.reduce((sum, checkout) => sum + this.#seatsOf(checkout, feature), 0);
      const lines = held.map(
        (each) =>
          `    ${each.user} ${each.host} /dev/tty (v1.0) (127.0.0.1/${this.port} ${each.handle}), start Mon 1/4 9:00, ${this.#seatsOf(each, feature)} licenses\n`,
      );
      return `Users of ${feature}:  (Total of ${total} licenses issued;  Total of ${used} licenses in use)

  "${feature}" v1.0, vendor: ${VENDOR}, expiry: permanent
  floating license

${lines.join("")}`;
    });
    return `License server status: ${this.port}@127.0.0.1
    License file(s) on 127.0.0.1: /opt/license.dat:

127.0.0.1: license server UP (MASTER) v11.19.0

Vendor daemon status (on 127.0.0.1):

      ${VENDOR}: UP v11.19.0
Feature usage info:

${features.join("\n")}`;
  }
}
