export function RulesPage(): null {
  return null;
}
