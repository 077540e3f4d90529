import { serveStatic } from "@hono/node-server/serve-static";
import { Hono, type MiddlewareHandler } from "hono";
import { secureHeaders } from "hono/secure-headers";
import type { ApiEnv } from "./context.ts";

const SELF = ["'self'"];
const NONE = ["'none'"];

const securityHeaders = secureHeaders({
  contentSecurityPolicy: {
    defaultSrc: NONE,
    scriptSrc: SELF,
    styleSrc: SELF,
    imgSrc: [...SELF, "data:"],
    fontSrc: SELF,
    connectSrc: SELF,
    workerSrc: SELF,
    formAction: SELF,
    baseUri: NONE,
    frameAncestors: NONE,
  },
  xFrameOptions: "DENY",
  // Whether a whole domain is HTTPS-only is for the proxy that holds its certificate to say.
  strictTransportSecurity: false,
});

const cacheFor =
  (policy: string): MiddlewareHandler =>
  async (c, next) => {
    await next();
    if (c.res.ok) c.header("Cache-Control", policy);
  };

/** The built console: files as the build compressed them, and the page itself for any address that is not a file. */
export function consoleFiles(root: string) {
  const files = serveStatic({ root, precompressed: true });
  const page = serveStatic({ root, path: "index.html", precompressed: true });
  return new Hono<ApiEnv>()
    .get("/assets/*", securityHeaders, cacheFor("public, max-age=31536000, immutable"), files, (c) => c.notFound())
    .get("/*", securityHeaders, cacheFor("no-cache"), files, page);
}
