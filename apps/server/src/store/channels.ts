import type { Logger } from "pino";
import type { ChannelListener } from "./store.ts";

const RETRY_MS = 1000;

interface Subscription {
  channel: string;
  listener: ChannelListener;
  retry?: NodeJS.Timeout;
}

/** This process's listeners, by channel. */
export class Channels {
  private readonly subscriptions = new Set<Subscription>();

  constructor(private readonly log: Logger) {}

  listen(channel: string, listener: ChannelListener): () => void {
    const subscription = { channel, listener };
    this.subscriptions.add(subscription);
    return () => void this.subscriptions.delete(subscription);
  }

  deliver(channel: string, payload: string): void {
    for (const subscription of this.subscriptions) {
      if (subscription.channel === channel) void this.call(subscription, payload);
    }
  }

  resync(): void {
    for (const subscription of this.subscriptions) void this.call(subscription, null);
  }

  clear(): void {
    this.subscriptions.clear();
  }

  /** A listener that fails has missed its news, so it is asked to read the state again until it succeeds. */
  private async call(subscription: Subscription, payload: string | null): Promise<void> {
    if (!this.subscriptions.has(subscription)) return;
    try {
      await subscription.listener(payload);
    } catch (err) {
      this.log.warn({ err, channel: subscription.channel }, "could not follow a change; trying again");
      clearTimeout(subscription.retry);
      subscription.retry = setTimeout(() => this.call(subscription, null), RETRY_MS).unref();
    }
  }
}
