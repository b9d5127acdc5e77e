// Which rows the header's lists and its search box let through.

import { FILTERS, param } from "./address.js";
import { jobKey, jobOf, load, ofJob, tables } from "./tables.js";

/** YARN shows a job by its application's id. */
export function searchWords() {
  const typed = (param("search") ?? "").toLowerCase().split(/\s+/).filter(Boolean);
  return typed.map((word) => word.replace(/^(job|application)(?=_\d)/, ""));
}

function chosenValues() {
  return Object.entries(FILTERS)
    .map(([name, column]) => [column, param(name)])
    .filter(([, value]) => value);
}

export function isFiltering() {
  return chosenValues().length + searchWords().length > 0;
}

/** The ids of all runs are many, so they wait for a search that could be one. */
function searchesIds() {
  return searchWords().some((word) => /\d{4}/.test(word));
}

export async function prepareSearch() {
  if (searchesIds()) await load("run_ids");
}

function textOf(row, withIds) {
  const job = jobOf(row);
  const ids = withIds ? ofJob("run_ids", jobKey(row)).map((one) => one.ids) : [];
  const words = Object.values(row).filter((value) => typeof value === "string");
  return [...words, job?.job_name, job?.alias, job?.team, ...ids].join(" ").toLowerCase();
}

/** A row has its job's value where it has none. One that is about no job passes a list that does not apply. */
export function filtered(rows) {
  if (!isFiltering()) return rows;
  const chosen = chosenValues();
  const words = searchWords();
  const withIds = searchesIds() && Boolean(tables.run_ids);
  const found = (text) => words.every((word) => text.includes(word));
  return rows.filter(
    (row) =>
      chosen.every(([column, value]) => (row[column] ?? jobOf(row)?.[column] ?? value) === value) &&
      (words.length === 0 || found(textOf(row, withIds))),
  );
}
