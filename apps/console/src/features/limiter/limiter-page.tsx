export function LimiterPage() {
  return null;
}
