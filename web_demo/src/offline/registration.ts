/** The page's side of the service worker. */

const SCRIPT = "service-worker.js";
const CUT_SHORT = "seesay-cut-short";
const QUIET_MS = 300;
const TAKEOVER_MS = 2000;

/** Move to an update that came whole on an earlier visit. Only on opening, and only if no other tab is open. */
export async function takeUpdate(isInUse: () => boolean): Promise<void> {
  const workers = navigator.serviceWorker as ServiceWorkerContainer | undefined;
  if (!workers?.controller) return;
  // The old version's files are about to go.
  workers.addEventListener("controllerchange", () => {
    if (isInUse()) history.replaceState(CUT_SHORT, "");
    location.reload();
  });
  const waiting = (await workers.getRegistration())?.waiting;
  if (!waiting) return;
  // Chrome puts a takeover off while the old worker has requests, so it is asked for, and awaited, with none under way.
  if (document.readyState !== "complete") await new Promise((resolve) => addEventListener("load", resolve));
  await new Promise((resolve) => setTimeout(resolve, QUIET_MS));
  waiting.postMessage("take over");
  await new Promise((resolve) => setTimeout(resolve, TAKEOVER_MS));
}

/** Whether an update reloaded the page after a press. It says so once. */
export function wasCutShort(): boolean {
  const was = history.state === CUT_SHORT;
  if (was) history.replaceState(null, "");
  return was;
}

/** Have the page's own code kept for use offline. Says whether it is. */
export async function keepPage(): Promise<boolean> {
  try {
    const registration = await ((await ours()) ?? navigator.serviceWorker.register(SCRIPT));
    await activation(registration);
    const hostAnswered = registration.update().then(
      () => true,
      () => false,
    );
    if (!(await isKept()) && (await hostAnswered)) await refill(registration);
    // Persistent storage is spared when the device runs short of room.
    void navigator.storage.persist?.();
    return await isKept();
  } catch {
    return false;
  }
}

/** A worker of another page, higher up on the same host, is not ours. */
async function ours(): Promise<ServiceWorkerRegistration | undefined> {
  const found = await navigator.serviceWorker.getRegistration();
  return found?.scope === new URL(".", location.href).href && found.active ? found : undefined;
}

/** The browser dropped the cache but not its worker. That may fill it again only if the host has no newer version. */
async function refill({ active, installing, waiting }: ServiceWorkerRegistration): Promise<void> {
  if (!active || installing || waiting) return;
  const { port1, port2 } = new MessageChannel();
  active.postMessage("refill", [port2]);
  await new Promise((resolve) => (port1.onmessage = resolve));
}

/** This very script is in the cache, so the worker is of our version. */
async function isKept(): Promise<boolean> {
  return (await caches.match(import.meta.url)) !== undefined;
}

function activation(registration: ServiceWorkerRegistration): Promise<void> {
  const worker = registration.active ?? registration.waiting ?? registration.installing;
  return new Promise((resolve, reject) => {
    const check = () => {
      if (worker?.state === "activated") resolve();
      if (!worker || worker.state === "redundant") reject(new Error("the service worker did not install"));
    };
    worker?.addEventListener("statechange", check);
    check();
  });
}
