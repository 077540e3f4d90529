import "./without-eval.ts";
import "./styles.css";
import { QueryClientProvider } from "@tanstack/react-query";
import { RouterProvider } from "@tanstack/react-router";
import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { queryClient } from "../api/query-client.ts";
import { router } from "./router.tsx";

// The router would ask for the page's script only once the session has answered.
const [firstRoutes] = router.getMatchedRoutes(location.pathname);
for (const route of firstRoutes) void router.loadRouteChunk(route);

createRoot(document.getElementById("root") as HTMLElement).render(
  <StrictMode>
    <QueryClientProvider client={queryClient}>
      <RouterProvider router={router} />
    </QueryClientProvider>
  </StrictMode>,
);
