// Fetches the page again every second, and replaces the parts that are marked data-live and have changed.

async function fetchPage() {
  const response = await fetch(location.pathname, { cache: "no-store" });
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
      if (!shown.isEqualNode(latest)) {
        shown.replaceWith(latest);
      }
    }
    offline.hidden = true;
  } catch {
    offline.hidden = false;
  }
  setTimeout(refresh, 1000);
}

setTimeout(refresh, 250);
