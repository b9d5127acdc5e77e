// Each query's clusters, with a goal that starts as the query's own and that the reader can change.

import { param, setParam } from "./address.js";
import { clusterName, frontierChart } from "./charts.js";
import { load, tables } from "./tables.js";
import { column, render, showTable } from "./widgets.js";
import { count, interval, usd } from "./words.js";

const UNITS = { d: 86_400, h: 3600, m: 60, s: 1 };
const CLUSTERS = [
  column("Cluster", clusterName, "name"),
  column("Time", "seconds", "number", (_, row) => timeOf(row)),
  column("Cost", "usd", "number", (_, row) => costOf(row)),
  column("A month", "usd_per_month", "number", usd),
  column("Evidence", "evidence"),
];
const SETTINGS = [
  column("Job", "job", "name"),
  column("Setting", (row) => `${row.setting}=${row.recommended}`, "code"),
  column("Why", "reason"),
  column("Risk", "risk"),
];

function timeOf(cluster) {
  return interval(cluster.seconds, cluster.seconds_low, cluster.seconds_high);
}

function costOf(cluster) {
  const hour = cluster.start_hour_utc;
  const start = hour === null ? "" : new Date(Math.round(hour * 3_600_000)).toISOString().slice(11, 16);
  return usd(cluster.usd) + (start && ` from ${start} UTC`);
}

/** Exactly, as a query would have it: 1h30m. */
function deadlineText(seconds) {
  const parts = {
    h: Math.floor(seconds / 3600),
    m: Math.floor(seconds / 60) % 60,
    s: +(seconds % 60).toFixed(6),
  };
  return Object.entries(parts)
    .map(([unit, many]) => (many ? many + unit : ""))
    .join("");
}

/** Null for none, and NaN for what is no length of time. A bare number may as well mean minutes. */
function deadlineIn(text) {
  const part = /(\d+(?:\.\d+)?) *(d(?:ays?)?|h(?:ours?|rs?)?|m(?:in(?:ute)?s?)?|s(?:ec(?:ond)?s?)?) */g;
  const typed = text.trim().toLowerCase();
  if (typed === "") return null;
  const seconds = [...typed.matchAll(part)].reduce((all, [, many, unit]) => all + many * UNITS[unit[0]], 0);
  return typed.replace(part, "") === "" && seconds > 0 ? seconds : Number.NaN;
}

function budgetIn(text) {
  const typed = text.trim().replace(/^\$ */, "");
  return typed === "" ? null : /^(\d+\.?\d*|\.\d+)$/.test(typed) ? Number(typed) : Number.NaN;
}

/** As `jobfit size` judges and orders them. Without prices, the smallest cluster is the cheapest. */
function fitting(options, query, goal, priced) {
  const price = (one) => (priced ? (one.usd ?? Number.MAX_VALUE) : one.nodes);
  const time = (one) => one.seconds;
  const [first, second] = goal.minimize === "time" ? [time, price] : [price, time];
  return options
    .filter(
      (one) =>
        !one.at_least &&
        one.job_overrun <= 1 &&
        (goal.deadline === null ||
          (query.deadline_by === "estimate" ? one.seconds : one.seconds_high) <= goal.deadline) &&
        (goal.budget === null || price(one) <= goal.budget),
    )
    .sort((a, b) => first(a) - first(b) || second(a) - second(b) || a.seconds_high - b.seconds_high);
}

function applied(query, goal, options) {
  const limits = [
    goal.deadline !== null && `a deadline of ${deadlineText(goal.deadline)}, by the ${query.deadline_by}`,
    goal.budget !== null && `a budget of $${goal.budget}`,
    options.some((one) => one.job_overrun !== null) && "the query's limits on single jobs",
  ].filter(Boolean);
  return `Applied: ${limits.join("; ") || "no limit"}.`;
}

function verdict(chosen, goal, fit, priced) {
  if (fit.length === 0 && !chosen) return "No cluster fits.";
  if (!chosen) return `${count(fit.length, "cluster")} within the limits. Choose what to minimize.`;
  const best = goal.minimize === "time" ? "Fastest" : priced ? "Cheapest" : "Smallest";
  const cost = chosen.usd === null ? "" : `, ${costOf(chosen)}, or ${usd(chosen.usd_per_month)} a month`;
  return `${best} that fits: ${clusterName(chosen)}, ${timeOf(chosen)}${cost}. Evidence: ${chosen.evidence}.`;
}

function showSettings(element, query, chosen) {
  const own = tables.sizing_settings.filter(
    (row) =>
      chosen && row.query === query.query && row.role !== "today" && clusterName(row) === clusterName(chosen),
  );
  const none = own.length === 0 ? "To get them, ask jobfit size for this cluster alone." : "No change.";
  const changes = own.filter((row) => row.setting !== null);
  showTable(element, SETTINGS, changes, chosen ? none : "None is chosen.");
}

function showQuery(card, { query, clusters, priced }) {
  const options = clusters.filter((one) => one.role !== "today");
  const mark = frontierChart(card.querySelector("canvas"), clusters, priced);
  const own = {
    minimize: query.minimize ?? "",
    deadline: query.deadline_seconds === null ? "" : deadlineText(query.deadline_seconds),
    budget:
      query.budget_usd?.toLocaleString("en-US", { useGrouping: false, maximumFractionDigits: 12 }) ?? "",
  };
  const typed = (name) => card.querySelector(`[name="${name}"]`)?.value ?? "";

  const choose = () => {
    const goal = {
      minimize: typed("minimize"),
      deadline: deadlineIn(typed("deadline")),
      budget: budgetIn(typed("budget")),
    };
    const faulty = ["deadline", "budget"].filter((name) => Number.isNaN(goal[name]));
    for (const input of card.querySelectorAll("input")) input.ariaInvalid = faulty.includes(input.name);
    const fit = faulty.length > 0 ? [] : fitting(options, query, goal, priced);
    // The table's figures are rounded, so the query's own goal takes the table's own answer.
    const asAsked = Object.keys(own).every((name) => typed(name) === own[name]);
    const chosen = asAsked ? options.find((one) => one.role === "best") : goal.minimize ? fit[0] : undefined;
    card.querySelector("output").textContent = faulty.length > 0 ? "" : applied(query, goal, options);
    card.querySelector(".choice").textContent =
      faulty.length > 0
        ? "Write a deadline as 90s, 45m or 1h30m, and a budget as 12.50."
        : verdict(chosen, goal, fit, priced);
    mark(chosen);
    showSettings(card.querySelector(".settings"), query, chosen);
  };

  for (const control of card.querySelectorAll("[name]")) {
    const name = `${control.name}-${query.query}`;
    control.value = param(name) ?? own[control.name];
    control.oninput = control.onchange = () => {
      setParam(name, control.value === own[control.name] ? null : control.value);
      choose();
    };
  }
  choose();
  const listed = options
    .filter((one) => one.on_frontier || !query.minimize)
    .sort((a, b) => a.seconds - b.seconds);
  showTable(card.querySelector(".frontier"), CLUSTERS, listed, "No cluster can run the workload.");
}

export async function sizingPage(ready) {
  const main = await ready(load("sizing", "sizing_problems", "sizing_candidates", "sizing_settings"));
  const queries = tables.sizing.map((query) => {
    const clusters = tables.sizing_candidates.filter((row) => row.query === query.query);
    return { query, clusters, priced: clusters.some((one) => one.role !== "today" && one.usd !== null) };
  });
  render(main, "sizing", {
    problems: tables.sizing_problems,
    queries: queries.map(({ query, priced }, index) => ({ ...query, priced, index })),
  });
  queries.forEach((one, index) => {
    showQuery(main.querySelector(`#query-${index}`), one);
  });
}
