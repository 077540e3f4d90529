export function ExpiredSession(): null {
  return null;
}
