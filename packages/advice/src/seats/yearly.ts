/** Takes a history of so many days to stand for a whole year. */
export function perYear(amount: number, days: number): number {
  return (amount * 365) / days;
}
