/** Says what this browser can do about notifications, and subscribes it at a tap. */

const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
for (const field of document.querySelectorAll('[name="time_zone"]')) field.value = zone;
const moved = document.querySelector("[data-unless-zone]");
if (moved) moved.hidden = moved.dataset.unlessZone === zone;

const form = document.querySelector("[data-push-key]");

/** @param {"on" | "off" | "failed" | "denied" | "unable"} state */
function show(state) {
  for (const part of form.querySelectorAll("[data-when]")) {
    part.hidden = !part.dataset.when.split(" ").includes(state);
  }
}

async function presentState() {
  if (!(navigator.serviceWorker && window.PushManager && window.Notification)) return "unable";
  if (window.Notification.permission === "denied") return "denied";
  const worker = await navigator.serviceWorker.getRegistration();
  const subscription = await worker?.pushManager.getSubscription();
  return subscription?.endpoint === form.dataset.endpoint ? "on" : "off";
}

async function subscribe() {
  // First, as Safari asks only straight after a tap.
  if ((await window.Notification.requestPermission()) !== "granted") {
    return show(await presentState());
  }
  const { pushManager } = await navigator.serviceWorker.ready;
  // An old one may be somebody else's, or made for a key that the server no longer has.
  await (await pushManager.getSubscription())?.unsubscribe();
  const options = { userVisibleOnly: true, applicationServerKey: form.dataset.pushKey };
  const { endpoint, keys } = (await pushManager.subscribe(options)).toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    form.elements[name].value = value;
  }
  form.submit();
}

if (form) {
  presentState().then(show, () => show("unable"));
  form
    .querySelector("[data-subscribe]")
    .addEventListener("click", () => subscribe().catch(() => show("failed")));
}
