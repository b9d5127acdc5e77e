// The pages that list many jobs, and the columns that a job's own page shares with them.

import { linkToJob } from "./address.js";
import { about, grouped, jobKey, jobOf, load, ofJob, sum, tables } from "./tables.js";
import { column, render, showFiltered, showTable } from "./widgets.js";
import { amount, count, duration, interval, label, number } from "./words.js";

export const JOB = { ...column("Job", nameOf, "name", (name) => name.slice(0, 120)), link: linkToJob };
export const WHO = [JOB, column("User", "user"), column("Queue", "queue")];
export const SAVED = dailyColumn("Saves a day", "usd_saved_per_day", "gb_hours_saved_per_day");
export const TIME = column(
  "Time",
  (row) => (row.seconds_before ? row.seconds_before - row.seconds_after : null),
  "number",
  (saved, row) => {
    if (saved === null) return row.verdict ? "fails now" : "";
    return `${duration(row.seconds_before)} → ${duration(row.seconds_after)}`;
  },
);
export const RECURS = column("Recurrence", "recurrence", "word", label);
const FIXES = {
  setting: "a setting",
  code: "the code",
  data: "the data",
  cluster: "the cluster",
  unknown: "unknown",
};

/** A script goes by the name of one stage's job, which Hive ends with that stage. */
export function nameOf(row) {
  return row.alias ?? jobOf(row)?.alias ?? (row.job_name || row.family || "").replace(/ ?\(Stage-\d+\)$/, "");
}

/** What memory counts for in a ranking: its price, as in the tables. */
export function worth(row, gbHours) {
  return gbHours === null ? null : gbHours * (about.weights?.[row.cluster] ?? 1);
}

function dailyColumn(title, dollars, gbHours) {
  const value = (row) => worth(row, row[gbHours]);
  return column(title, value, "number", (_, row) => amount(row[dollars], row[gbHours]));
}

/** Advice that no longer stands keeps the state that it last had. */
function stateOf(outcome) {
  if (outcome.current || outcome.state === "withdrawn" || outcome.version.startsWith("site-")) {
    return outcome.state;
  }
  return outcome.state === "proposed" ? "dropped" : `${outcome.state}, no longer advised`;
}

/** JVM options can be very long, and the job's page has them whole. */
function settingsOf(changes) {
  return changes.map((one) => `${one.setting}=${one.recommended.replace(/ .{20,}/, " …")}`).join("\n");
}

export const WITHHELD = [
  TIME,
  column("Changes", "settings", "code"),
  column("Risk", "risk"),
  column("Policy that allows it", "policy_line", "code"),
];

export const FINDINGS = [
  column("Finding", "finding", "word", label),
  column("Time lost a run", "seconds", "number", duration),
  dailyColumn("Costs a day", "usd_per_day", "gb_hours_per_day"),
  column("What was seen", (row) => `${row.stage ? `${row.stage}: ` : ""}${row.detail}`),
  column("Fix", "mend", "word", (fix) => FIXES[fix]),
  column("How", "remedy"),
];

export const OUTCOMES = [
  column("State", stateOf),
  column("Runs", "runs", "number", number),
  column("Time saved, predicted", "predicted_seconds_saved", "number", duration),
  column("Time saved, realised", "realised_seconds_saved", "number", (seconds, row) =>
    interval(seconds, row.realised_seconds_saved_low, row.realised_seconds_saved_high),
  ),
  column("GB-seconds saved, predicted", "predicted_gb_seconds_saved", "number", number),
  column("GB-seconds saved, realised", "realised_gb_seconds_saved", "number", number),
  column("Why", (row) =>
    stateOf(row) === "dropped" ? "It is no longer advised, and no run used it." : row.reason,
  ),
];

/** One row for each withheld gain, which the table has as one for each of its settings. */
export function withheldGains(rows) {
  const gains = grouped(rows, (row) => `${jobKey(row)} ${row.option}`);
  return [...gains.values()].map((changes) => ({ ...changes[0], settings: settingsOf(changes) }));
}

function listPage(main, title, parts) {
  render(main, "list", { title, parts: parts.map((part, i) => ({ heading: "", ...part, id: `list-${i}` })) });
  parts.forEach(({ columns, rows, show = showFiltered }, i) => {
    show(main.querySelector(`#list-${i}`), columns, rows, "None.");
  });
}

export async function jobsPage(ready) {
  const main = await ready(load("answers"));
  const columns = [
    ...WHO,
    column("Runs", "runs_seen", "number", number),
    RECURS,
    column("Time", "seconds_before", "number", duration),
    SAVED,
    column("Verdict", "verdict", "word", label),
    column("Why", (row) => ofJob("answers", jobKey(row))[0].summary),
  ];
  listPage(main, "Jobs", [
    {
      note: "Every recurring job. A Hive query or Pig script counts as one.",
      columns,
      rows: tables.families,
    },
  ]);
}

export async function findingsPage(ready) {
  const main = await ready(load("findings"));
  const note = "What each job's latest runs show, costliest first. Costs are estimates, and may overlap.";
  listPage(main, "Findings", [{ note, columns: [JOB, ...FINDINGS], rows: tables.findings }]);
}

export async function outcomesPage(ready) {
  const main = await ready(load("changes", "outcomes"));
  listPage(main, "Outcomes", [
    {
      heading: "Since the last report",
      note: "Advice that is new, changed, withdrawn or dropped.",
      columns: [...WHO, column("Change", "change"), column("Why", "reason")],
      rows: tables.changes,
    },
    {
      heading: "All advice so far",
      note: "Savings are for one run, with the 80% interval in brackets.",
      columns: [JOB, ...OUTCOMES],
      rows: tables.outcomes,
    },
  ]);
}

export async function filesPage(ready) {
  const main = await ready(load("files"));
  const counts = Object.keys(about.files ?? {})
    .sort()
    .map((outcome) => ({ outcome: label(outcome), files: about.files[outcome] }));
  const total = sum(counts, "files") ?? 0;
  const some = `The first ${number(tables.files.length)}, starting with those set aside. The table files.csv has them all.`;
  listPage(main, "Files", [
    {
      note: `What became of all ${count(total, "file")}.`,
      columns: [column("Outcome", "outcome"), column("Files", "files", "number", number)],
      rows: counts,
      show: showTable,
    },
    {
      heading: "File by file",
      note: total > tables.files.length ? some : "Those that were set aside come first.",
      columns: [column("Outcome", "outcome"), column("Reason", "reason"), column("Path", "path", "path")],
      rows: tables.files,
    },
  ]);
}
