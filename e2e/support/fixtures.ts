import { type BrowserContext, test as base, expect } from "@playwright/test";
import { type Api, createApi } from "./api.ts";
import { Product } from "./product.ts";

interface Fixtures {
  /** Start with the sample data: `test.use({ demo: true })`. */
  demo: boolean;
  /** Whether `page` starts signed in, as the first admin. */
  signedIn: boolean;
  serverEnv: Record<string, string>;
  usher: Product;
  api: Api;
}

/** Gives the context the session that a sign-in link is good for. */
export async function signIn(context: BrowserContext, link: string): Promise<void> {
  const { origin, hash } = new URL(link);
  const token = hash.slice(1);
  await expect(await context.request.post(`${origin}/auth/link`, { data: { token }, headers: { origin } })).toBeOK();
}

/** Each test has a server of its own, and fails on an uncaught error or a breach of the content security policy. */
export const test = base.extend<Fixtures>({
  demo: [false, { option: true }],
  signedIn: [true, { option: true }],
  serverEnv: [{}, { option: true }],

  usher: async ({ demo, serverEnv }, use) => {
    const product = new Product({ demo, env: serverEnv });
    await product.start();
    await use(product);
    await product.dispose();
  },

  baseURL: ({ usher }, use) => use(usher.url),

  api: ({ usher }, use) => use(createApi(usher.url)),

  context: async ({ context, usher, signedIn }, use) => {
    const faults: string[] = [];
    context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
    await context.addInitScript(() =>
      addEventListener("securitypolicyviolation", (event) =>
        reportError(new Error(`${event.violatedDirective} refused ${event.blockedURI} in ${event.sourceFile}`)),
      ),
    );
    if (signedIn) await signIn(context, usher.signInLink);
    await use(context);
    expect(faults).toEqual([]);
  },
});

export { expect };
