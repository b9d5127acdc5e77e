// The pages that list many jobs, and the columns that a job's own page shares with them.

import { about, grouped, jobKey, ofJob, sum, tables } from "./tables.js";
import { column, filtered, render, showTable } from "./widgets.js";
import { count, duration, interval, label, number, percent } from "./words.js";

const JOB = {
  ...column("Job", "job_name", "name", (_, row) => nameOf(row).slice(0, 120)),
  link: (row) => `#job/${jobKey(row)}`,
};
const WHO = [JOB, column("User", "user"), column("Queue", "queue")];
const SAVED = column("GB-hours saved a day", "gb_hours_saved_per_day", "number", number);
const TIME = column(
  "Time",
  (row) => row.seconds_before - row.seconds_after,
  "number",
  (_, row) =>
    row.seconds_before === null ? "fails now" : `${duration(row.seconds_before)} → ${duration(row.seconds_after)}`,
);
const RECURS = column("Recurrence", "recurrence", "word", label);
const SITE_FILES = { mapreduce: "mapred-site.xml", spark: "spark-defaults.conf", tez: "hive-site.xml" };
const FIXES = {
  setting: "a setting",
  code: "the code",
  data: "the data",
  cluster: "the cluster",
  unknown: "unknown",
};

/** A script goes by the name of one stage's job, which Hive ends with that stage. */
export function nameOf(row) {
  return (row.job_name || row.family).replace(/ ?\(Stage-\d+\)$/, "");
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
  column("GB-hours a day", "gb_hours_per_day", "number", number),
  column("What was seen", (row) => `${row.stage ? `${row.stage}: ` : ""}${row.detail}`),
  column("Fix", "mend", "word", (fix) => FIXES[fix]),
  column("How", "remedy"),
];

export const OUTCOMES = [
  column("State", "state"),
  column("Runs", "runs", "number", number),
  column("Time saved, predicted", "predicted_seconds_saved", "number", duration),
  column("Realised", "realised_seconds_saved", "number", (seconds, row) =>
    interval(seconds, row.realised_seconds_saved_low, row.realised_seconds_saved_high),
  ),
  column("GB-seconds saved, predicted", "predicted_gb_seconds_saved", "number", number),
  column("Realised", "realised_gb_seconds_saved", "number", number),
  column("Why", "reason"),
];

/** One row for each withheld gain, which the table has as one for each of its settings. */
export function withheldGains(rows) {
  const gains = grouped(rows, (row) => `${jobKey(row)} ${row.option}`);
  return [...gains.values()].map((changes) => ({ ...changes[0], settings: settingsOf(changes) }));
}

function siteAdvice(lines) {
  const [first] = lines;
  const xml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  return {
    ...first,
    saved: number(first.gb_hours_saved_per_day),
    share: percent(first.gb_hours_saved / first.gb_hours_held),
    jobs: count(first.jobs, "job"),
    file: SITE_FILES[first.execution_engine],
    text: lines
      .map((one) =>
        SITE_FILES[first.execution_engine].endsWith(".xml")
          ? `<property><name>${one.setting}</name><value>${xml(one.recommended)}</value></property>`
          : `${one.setting} ${one.recommended}`,
      )
      .join("\n"),
    now: lines.map((one) => `${one.setting} is ${one.current || "not set"}`).join("; "),
  };
}

export function firstPage(main) {
  const advised = filtered(
    tables.families
      .filter((job) => job.verdict === "CHANGE")
      .map((job) => ({ ...job, settings: settingsOf(ofJob("recommendations", jobKey(job))) })),
  );
  const sites = [...grouped(tables.site_defaults, (row) => `${row.side} ${row.cluster}`).values()]
    .map(siteAdvice)
    .sort((a, b) => b.gb_hours_saved_per_day - a.gb_hours_saved_per_day);
  const waiting = tables.site_withheld
    .filter((line) => /(memory(\.mb|-mb)?|container\.size)$/.test(line.setting))
    .map((line) => ({ ...line, saved: number(line.gb_hours_saved_per_day), days: count(line.days, "day") }));
  const failing = filtered(tables.findings.filter((row) => row.finding === "failures"));
  const unadvised = filtered(
    tables.findings.filter(
      (row) => row.finding !== "failures" && ofJob("families", jobKey(row))[0]?.verdict === "LEAVE_ALONE",
    ),
  );
  const excepted = tables.site_exceptions.length > 0;
  const figures = [
    {
      value: `${number(advised.length)} of ${number(filtered(tables.families).length)}`,
      label: "jobs to change",
    },
    { value: number(sum(advised, "gb_hours_saved_per_day")), label: "GB-hours a day that it would save" },
    {
      value: number(sum(filtered(tables.outcomes), "realised_gb_hours_in_all")),
      label: "GB-hours saved so far",
    },
  ];
  render(main, "first", {
    figures,
    sites,
    waiting,
    excepted,
    unadvised: unadvised.length > 0,
    failing: failing.length > 0,
  });
  if (unadvised.length > 0) {
    showTable(main.querySelector("#unadvised"), [...WHO, ...FINDINGS.slice(3)], unadvised);
  }
  showTable(
    main.querySelector("#advised"),
    [...WHO, RECURS, SAVED, TIME, column("Changes", "settings", "code")],
    advised,
    unadvised.length > 0 ? "No setting is advised. See the findings below." : "No job needs a change.",
  );
  showTable(
    main.querySelector("#withheld"),
    [JOB, ...WITHHELD],
    filtered(withheldGains(tables.withheld)),
    "The policy withholds nothing.",
  );
  if (excepted) {
    const job = { ...JOB, link: (row) => JOB.link({ cluster: row.cluster, family: row.job }) };
    const setting = column("Set", (row) => `${row.setting}=${row.value}`, "code");
    showTable(
      main.querySelector("#exceptions"),
      [job, setting, column("Why", "reason")],
      filtered(tables.site_exceptions),
      "None.",
    );
  }
  if (failing.length > 0) showTable(main.querySelector("#failing"), [...WHO, ...FINDINGS.slice(3)], failing);
}

function listPage(main, title, parts) {
  render(main, "list", { title, parts: parts.map((part, i) => ({ heading: "", ...part, id: `list-${i}` })) });
  parts.forEach(({ columns, rows }, i) => {
    showTable(main.querySelector(`#list-${i}`), columns, filtered(rows), "None.");
  });
}

export function jobsPage(main) {
  const columns = [
    ...WHO,
    column("Runs", "runs_seen", "number", number),
    RECURS,
    column("Time", "seconds_before", "number", duration),
    SAVED,
    column("Verdict", "verdict", "word", label),
    column("Why", "summary"),
  ];
  listPage(main, "Jobs", [
    {
      note: "Every recurring job. A Hive query or Pig script counts as one.",
      columns,
      rows: tables.families,
    },
  ]);
}

export function findingsPage(main) {
  const note = "What each job's latest runs show, costliest first. Costs are estimates, and may overlap.";
  listPage(main, "Findings", [{ note, columns: [JOB, ...FINDINGS], rows: tables.findings }]);
}

export function outcomesPage(main) {
  listPage(main, "Outcomes", [
    {
      heading: "Since the last report",
      note: "Advice that is new, changed or withdrawn.",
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

export function filesPage(main) {
  const counts = Object.keys(about.files)
    .sort()
    .map((outcome) => ({ outcome: label(outcome), files: about.files[outcome] }));
  const total = sum(counts, "files");
  const some = `The first ${number(tables.files.length)}, starting with those set aside. The table files.csv has them all.`;
  listPage(main, "Files", [
    {
      note: `What became of all ${count(total, "file")}.`,
      columns: [column("Outcome", "outcome"), column("Files", "files", "number", number)],
      rows: counts,
    },
    {
      heading: "File by file",
      note: total > tables.files.length ? some : "Those that were set aside come first.",
      columns: [column("Outcome", "outcome"), column("Reason", "reason"), column("Path", "path", "path")],
      rows: tables.files,
    },
  ]);
}
