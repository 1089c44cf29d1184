/**
 * Shows pushed notifications, and our own page when the network fails. It keeps nothing but that
 * page and its parts. The server puts `self.files` before this text.
 */

const { page, parts, icon } = self.files;
const CACHE = "offline";

self.addEventListener("install", (event) => {
  const keep = async () => {
    const cache = await caches.open(CACHE);
    const outdated = (await cache.keys()).filter(({ url }) => !isKept(url));
    await cache.addAll([page, ...parts]);
    await Promise.all(outdated.map((request) => cache.delete(request)));
    await self.skipWaiting();
  };
  event.waitUntil(keep());
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

const isKept = (url) => [page, ...parts].includes(new URL(url).pathname);

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isPage = request.mode === "navigate";
  if (request.method !== "GET" || !(isPage || isKept(request.url))) return;
  const kept = () => caches.match(isPage ? page : request, { ignoreVary: true });
  event.respondWith(fetch(request).catch(kept));
});

self.addEventListener("push", (event) => {
  const { title, body, path, language } = event.data.json();
  // With the same tag, news of a table takes the place of its older news.
  const options = { body, icon, lang: language, tag: path, renotify: true, data: path };
  event.waitUntil(self.registration.showNotification(title, options));
});

self.addEventListener("notificationclick", (event) => {
  event.notification.close();
  const url = new URL(event.notification.data, self.location.origin).href;
  const open = async () => {
    const windows = await self.clients.matchAll({ type: "window" });
    await (windows.find((each) => each.url === url)?.focus() ?? self.clients.openWindow(url));
  };
  event.waitUntil(open());
});
