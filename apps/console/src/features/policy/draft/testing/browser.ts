import { vi } from "vitest";

/** As in a browser, its items are its own enumerable properties. */
export class MemoryStorage {
  getItem(key: string): string | null {
    return (this as unknown as Record<string, string>)[key] ?? null;
  }

  setItem(key: string, value: string): void {
    Object.assign(this, { [key]: value });
  }

  removeItem(key: string): void {
    Reflect.deleteProperty(this, key);
  }
}

interface Browser {
  events: EventTarget;
  /** The next write reaches the server, and its answer does not come back. */
  losesNextAnswer: boolean;
  connect(origin: string, token: string): void;
}

const realFetch = fetch;

/** The globals that the console's modules read as they load, so import those afterwards. Each call is another tab. */
export function stubBrowser(local = new MemoryStorage(), session = new MemoryStorage()): Browser {
  const events = new EventTarget();
  vi.stubGlobal("localStorage", local);
  vi.stubGlobal("sessionStorage", session);
  vi.stubGlobal("navigator", { languages: ["en"] });
  vi.stubGlobal("addEventListener", events.addEventListener.bind(events));
  const browser: Browser = {
    events,
    losesNextAnswer: false,
    connect(origin, token) {
      vi.stubGlobal("fetch", async (path: string, init: RequestInit & { headers: Headers }) => {
        if (!path.startsWith("/")) return realFetch(path, init);
        init.headers.set("Authorization", `Bearer ${token}`);
        const response = await realFetch(origin + path, init);
        if (!browser.losesNextAnswer || init.method === "GET") return response;
        browser.losesNextAnswer = false;
        throw new TypeError("Failed to fetch");
      });
    },
  };
  return browser;
}
