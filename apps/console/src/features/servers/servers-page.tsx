export function ServersPage(): null {
  return null;
}
