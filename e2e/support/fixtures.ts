import { type BrowserContext, test as base, expect, type Page } from "@playwright/test";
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
  /** Invites another person, and gives their page in a browser of their own. */
  colleague: (name: string, role: string) => Promise<Page>;
}

/** Gives the context the session that a sign-in link is good for. */
export async function signIn(context: BrowserContext, link: string): Promise<void> {
  const { origin, hash } = new URL(link);
  const token = hash.slice(1);
  await expect(await context.request.post(`${origin}/auth/link`, { data: { token }, headers: { origin } })).toBeOK();
}

async function collectFaults(context: BrowserContext, faults: string[]): Promise<void> {
  context.on("weberror", (fault) => faults.push(fault.error().stack ?? fault.error().message));
  await context.addInitScript(() =>
    addEventListener("securitypolicyviolation", (event) =>
      reportError(new Error(`${event.violatedDirective} refused ${event.blockedURI} in ${event.sourceFile}`)),
    ),
  );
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
    await collectFaults(context, faults);
    if (signedIn) await signIn(context, usher.signInLink);
    await use(context);
    expect(faults).toEqual([]);
  },

  colleague: async ({ browser, api }, use) => {
    const faults: string[] = [];
    const contexts: BrowserContext[] = [];
    await use(async (name, role) => {
      const context = await browser.newContext();
      contexts.push(context);
      await collectFaults(context, faults);
      await signIn(context, (await api.post("/users", { name, role })).url);
      return context.newPage();
    });
    await Promise.all(contexts.map((context) => context.close()));
    expect(faults).toEqual([]);
  },
});

export { expect };
