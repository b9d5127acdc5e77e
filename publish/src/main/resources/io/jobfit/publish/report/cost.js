// Spend by any dimension and period. Its arithmetic is that of `jobfit cost`.

import { linkToJob, param } from "./address.js";
import { spendChart } from "./charts.js";
import { filtered, isFiltering, searchWords } from "./filters.js";
import { nameOf, worth } from "./lists.js";
import { about, grouped, jobKey, load, sum, tables } from "./tables.js";
import { choice, column, render, showTable } from "./widgets.js";
import { amount, count, number, usd } from "./words.js";

const DAY_MS = 86_400_000;
const SPANS = { day: 1, week: 7, month: 30 };
const KEYS = {
  team: (row) => row.team,
  user: (row) => row.user,
  queue: (row) => row.queue,
  job: jobKey,
  engine: (row) => row.execution_engine,
  cluster: (row) => row.cluster,
};
const PERIODS = {
  day: (day) => day,
  week: (day) => daysBefore(day, (new Date(day).getUTCDay() + 6) % 7),
  month: (day) => day.slice(0, 7),
};
const SUMMED =
  "gb_hours vcore_hours failed_gb_hours avoidable_gb_hours saved_gb_hours usd avoidable_usd saved_usd runs";

function daysBefore(day, days) {
  return new Date(Date.parse(day) - days * DAY_MS).toISOString().slice(0, 10);
}

/** A search goes by each job's own usage, of which a large site's report has only the latest days. */
export function usageTable(byJob) {
  return byJob || searchWords().length > 0 ? "usage" : "spend";
}

function total(rows) {
  const sums = Object.fromEntries(SUMMED.split(" ").map((name) => [name, sum(rows, name)]));
  const weight = rows.reduce((all, row) => all + (row.usd ?? worth(row, row.gb_hours)), 0);
  return { ...rows[0], ...sums, weight };
}

/** The last day of a table, and how many it spans. A run from a clock that is far ahead does not end it. */
function extent(rows) {
  const days = [...new Set(rows.map((row) => row.day))].sort();
  const tomorrow = new Date(about.published_ms + DAY_MS).toISOString().slice(0, 10);
  const last = days.findLast((day) => day <= tomorrow) ?? days.at(-1) ?? tomorrow;
  return { last, days: (Date.parse(last) - Date.parse(days[0] ?? last)) / DAY_MS + 1 };
}

function endingOn(rows, last, days) {
  const before = daysBefore(last, days);
  return rows.filter((row) => row.day > before && row.day <= last);
}

/** Spend and what is avoidable over the latest 30 days, and all that was saved. */
export function spendFigures(table) {
  const today = new Date(about.published_ms).toISOString().slice(0, 10);
  const { last, days } = extent(tables[table].filter((row) => row.day < today));
  const span = Math.min(days, SPANS.month);
  const rows = filtered(tables[table]);
  const lately = total(endingOn(rows, last, span));
  const under = isFiltering() ? ", under the filters" : "";
  const since = tables.spend.some((row) => row.day < about.first_day_of_jobs) && table === "usage";
  return [
    {
      value: amount(lately.usd, lately.gb_hours ?? 0),
      label: `spent in the ${count(span, "day")} to ${last}${under}`,
    },
    { value: amount(lately.avoidable_usd, lately.avoidable_gb_hours ?? 0), label: "of that could be saved" },
    {
      value: amount(sum(rows, "saved_usd"), sum(rows, "saved_gb_hours") ?? 0),
      label: since ? `saved since ${about.first_day_of_jobs}` : "saved so far",
    },
  ];
}

function totalsBy(rows, key) {
  return [...grouped(rows, key).values()].map(total).sort((a, b) => b.weight - a.weight);
}

/** Two spans of one length, since the latest week or month is seldom whole. */
function movement(table, rows, key, per) {
  const { last, days } = extent(tables[table]);
  const span = Math.min(SPANS[per], Math.floor(days / 2));
  if (span === 0) return { trend: "One day has no trend.", movers: [] };
  const [before, now] = [daysBefore(last, span), last].map((end) => endingOn(rows, end, span));
  const [was, is] = [before, now].map((some) => grouped(some, key));
  const movers = [...grouped([...before, ...now], key)]
    .map(([name, [row]]) => ({ ...row, before: total(was.get(name) ?? []), now: total(is.get(name) ?? []) }))
    .map((one) => ({ ...one, change: one.now.weight - one.before.weight }))
    .filter((one) => Math.abs(one.change) > 1e-9)
    .sort((a, b) => Math.abs(b.change) - Math.abs(a.change));
  const trend = `In the ${count(span, "day")} to ${last}: ${spent(total(now))}, after ${spent(total(before))} in as many before.`;
  return { trend, movers: movers.slice(0, 5) };
}

function spent(sums) {
  return amount(sums.usd, sums.gb_hours ?? 0);
}

function drawSpend(canvas, rows, groups, group, periodOf) {
  const priced = rows.every((row) => row.usd !== null);
  const periods = [...new Set(rows.map(periodOf))].sort();
  const labels = new Map(groups.slice(0, 5).map((one) => [group.key(one), group.text(one).slice(0, 30)]));
  const byKey = grouped(rows, (row) => (labels.has(group.key(row)) ? group.key(row) : null));
  const series = [...labels.keys(), null]
    .filter((key) => byKey.has(key))
    .map((key) => {
      const byPeriod = grouped(byKey.get(key), periodOf);
      const data = periods.map((period) => sum(byPeriod.get(period) ?? [], priced ? "usd" : "gb_hours"));
      return { label: labels.get(key) ?? "others", data };
    });
  spendChart(canvas, periods, series, priced ? "US dollars" : "GB-hours");
}

function amountColumns(priced) {
  const both = (title, name) =>
    column(
      title,
      (row) => row[`${name}_usd`] ?? row[`${name}_gb_hours`],
      "number",
      (_, row) => amount(row[`${name}_usd`], row[`${name}_gb_hours`]),
    );
  return [
    ...(priced ? [column("Cost", "usd", "number", usd)] : []),
    column("GB-hours", "gb_hours", "number", number),
    column("Vcore-hours", "vcore_hours", "number", number),
    column("GB-hours that failed", "failed_gb_hours", "number", number),
    both("Avoidable", "avoidable"),
    both("Saved", "saved"),
  ];
}

function notesOn(table, rows) {
  const unpriced = [...new Set(rows.filter((row) => row.usd === null).map((row) => row.cluster))];
  const cut = table === "usage" && tables.spend.some((row) => row.day < about.first_day_of_jobs);
  return [
    ...unpriced.map(
      (name) => `Cluster “${name}” has no price, so only its hours count. Its cluster file can give one.`,
    ),
    ...(cut
      ? [`Single jobs are shown from ${about.first_day_of_jobs} on. The table usage.csv has all days.`]
      : []),
  ];
}

export async function costPage(ready) {
  const hasTeams = !about.team && tables.spend.some((row) => row.team !== "unassigned");
  const by = choice("by", Object.keys(KEYS), hasTeams ? "team" : "user");
  const per = choice("per", Object.keys(SPANS), extent(tables.spend).days > 31 ? "week" : "day");
  const table = usageTable(param("by") === "job");
  const main = await ready(load(table));
  const rows = filtered(tables[table]);
  const key = KEYS[by.value];
  const periodOf = (row) => PERIODS[per.value](row.day);
  const { trend, movers } = movement(table, rows, key, per.value);
  const any = rows.length > 0;
  render(main, "cost", { by, per, trend, any, figures: spendFigures(table), notes: notesOn(table, rows) });

  const title = by.value[0].toUpperCase() + by.value.slice(1);
  const name =
    by.value === "job" ? { ...column(title, nameOf, "name"), link: linkToJob } : column(title, key, "name");
  const amounts = amountColumns(rows.some((row) => row.usd !== null));
  const groups = totalsBy(rows, key);
  const empty = isFiltering() ? "Nothing matches the filters." : "No run is stored.";
  const side = (heading, when) =>
    column(
      heading,
      (row) => row[when].weight,
      "number",
      (_, row) => spent(row[when]),
    );
  const periods = totalsBy(rows, (row) => `${periodOf(row)} ${key(row)}`)
    .map((row) => ({ ...row, period: periodOf(row) }))
    .sort((a, b) => Number(a.period < b.period) - Number(a.period > b.period));
  showTable(main.querySelector("#totals"), [name, ...amounts], groups, empty);
  showTable(main.querySelector("#movers"), [name, side("Before", "before"), side("Now", "now")], movers, "");
  showTable(
    main.querySelector("#periods"),
    [column("Period", "period", "word"), name, ...amounts],
    periods,
    empty,
  );
  if (any) drawSpend(main.querySelector("canvas"), rows, groups, { key, text: name.text }, periodOf);
}
