// All that the reader has chosen is in the address, as in #jobs?user=ada&sort-list-0=-3.

import { jobKey } from "./tables.js";

/** Each list in the header, with the column that it filters by. */
export const FILTERS = {
  team: "team",
  user: "user",
  queue: "queue",
  cluster: "cluster",
  engine: "execution_engine",
};

export function address() {
  const [path, query] = location.hash.slice(1).split("?");
  return { path, params: new URLSearchParams(query) };
}

/** Null if the address lacks it. */
export function param(name) {
  return address().params.get(name);
}

function hashOf(path, params) {
  return `#${path}${String(params) ? `?${params}` : ""}`;
}

/** Null removes it. Back then leaves the page, and does not undo each key. */
export function setParam(name, value) {
  const { path, params } = address();
  if (value === null) params.delete(name);
  else params.set(name, value);
  history.replaceState(null, "", hashOf(path, params));
}

/** A link that keeps the filters and the search. */
export function linkTo(path, more = {}) {
  const kept = [...address().params].filter(([name]) => name === "search" || Object.hasOwn(FILTERS, name));
  return hashOf(path, new URLSearchParams([...kept, ...Object.entries(more)]));
}

export function linkToJob(row) {
  return linkTo(`job/${encodeURIComponent(jobKey(row)).replace("%2F", "/")}`);
}
