/** `lmstat -a` for one server of the vendor acme. Each feature has its total, its seats in use, and any further lines. */
export function statusReport(
  address: string,
  features: Record<string, [number, number, string?]>,
  daemon = "UP v11.19.0",
) {
  const users = Object.entries(features).map(
    ([name, [total, used, lines = ""]]) =>
      `Users of ${name}:  (Total of ${total} licenses issued;  Total of ${used} licenses in use)\n${lines}\n`,
  );
  return `Flexible License Manager status on Mon 3/1/2027 09:00
License server status: ${address}
Vendor daemon status (on lic1):
    acme: ${daemon}
Feature usage info:
${users.join("")}`;
}
