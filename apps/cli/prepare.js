// npm runs the root's `prepare` before it packs or installs from git, and needs a build then.
// pnpm runs it too, during the install that the build itself begins with.
import { execSync } from "node:child_process";

if (!process.env.npm_config_user_agent?.startsWith("pnpm/")) {
  // The settings of the outer command, such as --global or --dry-run, are not meant for the inner ones.
  const outer = /^npm_config_(global|location|prefix|global_prefix|install_links|dry_run|json|force|omit|include)$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !outer.test(name)));
  // Standard output is left to npm, which prints the tarball's name there.
  execSync("npm run --silent build", { env, stdio: ["ignore", process.stderr, process.stderr] });
}
