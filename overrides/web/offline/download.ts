// <wc-offline>: fetches every file of the site through the service worker, which keeps them.
import { siteRoot } from "../site";
import type { OfflineStatus, SiteFile } from "./protocol";
import { canWorkOffline, serviceWorker } from "./register";

const AT_ONCE = 4;
const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;
const sizeOf = (files: SiteFile[]) => files.reduce((total, [, bytes]) => total + bytes, 0);

async function ask(message: "status" | "keep-all"): Promise<OfflineStatus> {
  const { port1, port2 } = new MessageChannel();
  (await serviceWorker()).postMessage(message, [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

class OfflineDownload extends HTMLElement {
  private readonly button = this.querySelector("button") as HTMLButtonElement;
  private readonly bar = this.querySelector("progress") as HTMLProgressElement;
  private readonly amount = this.querySelector(".wc-amount") as HTMLElement;

  connectedCallback(): void {
    this.button.onclick = () => this.button.ariaDisabled === "true" || this.download();
    const unavailable = () =>
      this.say("This needs the published site, in a browser window that may store files.", false);
    if (canWorkOffline()) ask("status").then((status) => this.show(status), unavailable);
    else unavailable();
  }

  private say(text: string, canDownload: boolean): void {
    (this.querySelector("[role=status]") as HTMLElement).textContent = text;
    this.button.setAttribute("aria-disabled", String(!canDownload));
  }

  private showProgress(total: number, left: number): void {
    this.bar.value = 1 - left / total;
    this.amount.textContent = `${megabytes(total - left)} of ${megabytes(total)} on this device`;
  }

  private show({ totalBytes, missing }: OfflineStatus, problem = ""): void {
    const left = sizeOf(missing);
    this.showProgress(totalBytes, left);
    if (missing.length) this.say(`${problem} ${megabytes(left)} to download.`.trim(), true);
    else this.say("The whole course is ready to use offline.", false);
  }

  private async download(): Promise<void> {
    this.say("Downloading. You can keep reading meanwhile.", false);
    void navigator.storage?.persist?.();
    const { totalBytes, missing } = await ask("keep-all");
    let left = sizeOf(missing);
    const fetchSome = async () => {
      for (let file = missing.pop(); file; file = missing.pop()) {
        await (await fetch(new URL(file[0], siteRoot))).arrayBuffer();
        left -= file[1];
        this.showProgress(totalBytes, left);
      }
    };
    const results = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchSome));
    if (results.some(({ status }) => status === "rejected")) {
      return this.show(await ask("status"), "The connection dropped. What arrived is kept.");
    }
    // The service worker stores each file a moment after passing it on.
    let status = await ask("status");
    for (let tries = 0; status.missing.length && tries < 20; tries++) {
      await new Promise((later) => setTimeout(later, 250));
      status = await ask("status");
    }
    this.show(status, "Some files could not be stored. Free some space, reload and try again.");
  }
}

customElements.define("wc-offline", OfflineDownload);
