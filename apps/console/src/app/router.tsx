import { createRootRoute, createRoute, createRouter, lazyRouteComponent, redirect } from "@tanstack/react-router";
import { ApiError } from "../api/api-error.ts";
import { queryClient } from "../api/query-client.ts";
import { sessionQuery } from "../api/session.ts";
import { RulesPage } from "../features/policy/rules/rules-page.tsx";
import { LoadingState } from "../ui/loading-state.tsx";
import { type PageName, searchValidator } from "../ui/search.ts";
import { ErrorPage, NotFoundPage } from "./error-pages.tsx";
import { Layout, Root } from "./layout.tsx";

type Search = Partial<Record<string, string>>;

function parseSearch(query: string): Search {
  return Object.fromEntries(new URLSearchParams(query));
}

function stringifySearch(values: Search): string {
  const given = Object.entries(values).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return given.length > 0 ? `?${new URLSearchParams(given)}` : "";
}

async function requireSession(): Promise<void> {
  try {
    await queryClient.ensureQueryData(sessionQuery);
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 401)) throw error;
    const next = location.pathname + location.search;
    throw redirect({ to: "/sign-in", search: next === "/" ? {} : { next }, replace: true });
  }
}

const root = createRootRoute({ component: Root });

const signIn = createRoute({
  getParentRoute: () => root,
  path: "/sign-in",
  validateSearch: searchValidator("signIn"),
  component: lazyRouteComponent(() => import("./sign-in/sign-in-page.tsx"), "SignInPage"),
});

const signedIn = createRoute({ getParentRoute: () => root, id: "app", beforeLoad: requireSession, component: Layout });
const getParentRoute = (): typeof signedIn => signedIn;
const taking = <Name extends PageName>(page: Name) => ({ getParentRoute, validateSearch: searchValidator(page) });

// The rules page comes with the first load, and every other on demand.
const ruleEditor = lazyRouteComponent(() => import("../features/policy/editor/editor-page.tsx"), "RuleEditorPage");
const reservationEditor = lazyRouteComponent(
  () => import("../features/policy/editor/editor-page.tsx"),
  "ReservationEditorPage",
);
const options = lazyRouteComponent(() => import("../features/policy/options-file/options-page.tsx"), "OptionsPage");
const lists = lazyRouteComponent(() => import("../features/policy/lists/lists-page.tsx"), "ListsPage");
const listEditor = lazyRouteComponent(() => import("../features/policy/lists/list-editor-page.tsx"), "ListEditorPage");
const proposals = lazyRouteComponent(() => import("../features/changes/proposals/proposals-page.tsx"), "ProposalsPage");
const proposal = lazyRouteComponent(() => import("../features/changes/proposals/proposal-page.tsx"), "ProposalPage");
const servers = lazyRouteComponent(() => import("../features/setup/servers/servers-page.tsx"), "ServersPage");
const simulator = lazyRouteComponent(() => import("../features/plan/simulator/simulator-page.tsx"), "SimulatorPage");
const advice = lazyRouteComponent(() => import("../features/plan/advice/advice-page.tsx"), "AdvicePage");
const usage = lazyRouteComponent(() => import("../features/monitor/usage/usage-page.tsx"), "UsagePage");
const live = lazyRouteComponent(() => import("../features/monitor/live/live-page.tsx"), "LivePage");
const attention = lazyRouteComponent(() => import("../features/monitor/attention/attention-page.tsx"), "AttentionPage");
const pool = lazyRouteComponent(() => import("../features/monitor/pools/pool-page.tsx"), "PoolPage");
const checks = lazyRouteComponent(() => import("../features/changes/checks/checks-page.tsx"), "ChecksPage");
const history = lazyRouteComponent(() => import("../features/changes/history/history-page.tsx"), "HistoryPage");
const start = lazyRouteComponent(() => import("../features/setup/start/start-page.tsx"), "StartPage");
const limiter = lazyRouteComponent(() => import("../features/policy/limiter/limiter-page.tsx"), "LimiterPage");
const accounts = lazyRouteComponent(() => import("../features/setup/accounts/accounts-page.tsx"), "AccountsPage");

// Not written inside `addChildren`, where the type of each route, and so of every link, would be inferred as `any`.
const pages = [
  createRoute({ ...taking("rules"), path: "/", component: RulesPage }),
  createRoute({ ...taking("editor"), path: "/rules/new", component: ruleEditor }),
  createRoute({ ...taking("editor"), path: "/rules/edit/$id", component: ruleEditor }),
  createRoute({ ...taking("editor"), path: "/reservations/new", component: reservationEditor }),
  createRoute({ ...taking("editor"), path: "/reservations/edit/$id", component: reservationEditor }),
  createRoute({ ...taking("options"), path: "/options", component: options }),
  createRoute({ ...taking("lists"), path: "/lists", component: lists }),
  createRoute({ ...taking("listEditor"), path: "/lists/new", component: listEditor }),
  createRoute({ ...taking("listEditor"), path: "/lists/edit/$id", component: listEditor }),
  createRoute({ ...taking("proposals"), path: "/proposals", component: proposals }),
  createRoute({ getParentRoute, path: "/proposals/$id", component: proposal }),
  createRoute({ ...taking("servers"), path: "/servers", component: servers }),
  createRoute({ ...taking("simulator"), path: "/simulator", component: simulator }),
  createRoute({ ...taking("advice"), path: "/advice", component: advice }),
  createRoute({ ...taking("usage"), path: "/usage", component: usage }),
  createRoute({ ...taking("live"), path: "/live", component: live }),
  createRoute({ getParentRoute, path: "/attention", component: attention }),
  createRoute({ ...taking("pool"), path: "/pools/$vendor/$feature", component: pool }),
  createRoute({ getParentRoute, path: "/checks", component: checks }),
  createRoute({ ...taking("history"), path: "/history", component: history }),
  createRoute({ getParentRoute, path: "/start", component: start }),
  createRoute({ getParentRoute, path: "/limiter", component: limiter }),
  createRoute({ getParentRoute, path: "/accounts", component: accounts }),
  createRoute({ getParentRoute, path: "/$", component: NotFoundPage }),
] as const;
const app = signedIn.addChildren(pages);
const routeTree = root.addChildren([signIn, app]);

export const router = createRouter({
  routeTree,
  parseSearch,
  stringifySearch,
  defaultPreload: "intent",
  defaultPendingComponent: () => <LoadingState />,
  defaultPendingMs: 300,
  defaultPendingMinMs: 0,
  defaultErrorComponent: ErrorPage,
});

declare module "@tanstack/react-router" {
  interface Register {
    router: typeof router;
  }
}
