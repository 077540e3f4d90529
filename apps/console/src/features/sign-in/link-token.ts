/** The token of a sign-in link. Text that is no link is taken for the token itself. */
export function linkToken(link: string): string {
  const fragment = link.trim().split("#").at(-1) ?? "";
  return new URLSearchParams(fragment).get("token") ?? fragment;
}
