packages:
  - apps/*
  - packages/*
  - e2e

engineStrict: true

# npm fills node_modules its own way before `prepare`; pnpm replaces that without asking.
confirmModulesPurge: false

onlyBuiltDependencies:
  - better-sqlite3
  - esbuild
