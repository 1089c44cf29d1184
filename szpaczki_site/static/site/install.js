/** Browsers allow a service worker only over HTTPS or on localhost. The site works without one. */

navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
