// While the page is in view, fetches it again every second and replaces the data-live parts that have changed.

const INTERVAL_MILLIS = 1000;
const TIMEOUT_MILLIS = 10000;

async function fetchPage() {
  const response = await fetch(location.href, { cache: "no-store", signal: AbortSignal.timeout(TIMEOUT_MILLIS) });
  if (!response.ok) {
    throw new Error(`HTTP ${response.status}`);
  }
  return new DOMParser().parseFromString(await response.text(), "text/html");
}

async function refresh() {
  const offline = document.getElementById("offline");
  try {
    const page = await fetchPage();
    for (const shown of document.querySelectorAll("[data-live]")) {
      const latest = page.getElementById(shown.id);
      if (shown.innerHTML !== latest.innerHTML) {
        shown.replaceChildren(...latest.childNodes);
      }
    }
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
}

async function keepFresh() {
  if (!document.hidden) {
    await refresh();
  }
  setTimeout(keepFresh, INTERVAL_MILLIS);
}

if (document.querySelector("[data-live]")) {
  // The first comes sooner, to show what a form that was just sent has led to.
  setTimeout(keepFresh, INTERVAL_MILLIS / 4);
}
