// The address of a page is #/name?parameters, so that links, bookmarks and the Back button work.

export function href(name, parameters = {}) {
  const query = String(new URLSearchParams(Object.entries(parameters).filter(([, value]) => value)));
  return `#/${name}${query && `?${query}`}`;
}

export function current() {
  const [, name, query] = location.hash.match(/^#?\/?([^?]*)\??(.*)$/);
  return { name, parameters: Object.fromEntries(new URLSearchParams(query)) };
}

/** Notes a change within the page, such as a filter, without opening it again. */
export function remember(changes) {
  const { name, parameters } = current();
  history.replaceState(null, '', href(name, { ...parameters, ...changes }));
}
