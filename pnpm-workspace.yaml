packages:
  - apps/*
  - packages/*
  - e2e

engineStrict: true

# npm fills node_modules its own way before `prepare`; pnpm replaces that without asking.
# So `setup` gives npx a --prefix, which keeps it from running the very pnpm that is being replaced.
confirmModulesPurge: false

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
