// The first page: what is spent, and one ranking of all that could be changed.

import { linkTo, linkToJob, param } from "./address.js";
import { spendFigures, usageTable } from "./cost.js";
import { filtered, isFiltering } from "./filters.js";
import { FINDINGS, JOB, RECURS, SAVED, TIME, WHO, WITHHELD, withheldGains, worth } from "./lists.js";
import { about, grouped, jobOf, load, tables } from "./tables.js";
import { column, render, showFiltered, showTable } from "./widgets.js";
import { amount, count, duration, label, moment, number, percent } from "./words.js";

/** As `Recommendation` has it. */
const POOR_BACKTEST = 0.25;
const EXCEPTIONS = [
  JOB,
  column("Set", (row) => `${row.setting}=${row.value}`, "code"),
  column("Why", "reason"),
];
const UNUSUAL = [
  JOB,
  column("Run", "job_id", "path"),
  column("Launched (UTC)", "launch_ms", "word", moment),
  column("Took", "seconds", "number", duration),
  column("Usually", "usual_seconds", "number", duration),
  column("In the queue", "queue_seconds", "number", duration),
  column("Cause", "cause", "word", (cause, row) => `${label(cause)}, +${duration(row.cause_seconds)}`),
  column("What was seen", "detail"),
];

function dollarsFor(row, gbHours) {
  const rate = about.usd_per_gb_hour?.[row.cluster] ?? null;
  return rate === null ? null : rate * gbHours;
}

/** For a site file: XML, or else properties. Two hyphens would end XML's comment. */
function siteText(file, lines) {
  const [{ side, cluster }] = lines;
  const notes = [
    `jobfit site default for ${side} containers on cluster ${cluster}: they use less memory than they get.`,
    ...lines.map((one) => `${one.setting} was ${one.current || "not set"}.`),
  ];
  const xml = (text) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");
  const property = (one) =>
    `<property><name>${one.setting}</name><value>${xml(one.recommended)}</value></property>`;
  const text = file.endsWith(".xml")
    ? [...notes.map((note) => `<!-- ${note.replace(/-{2,}/g, "-")} -->`), ...lines.map(property)]
    : [...notes.map((note) => `# ${note}`), ...lines.map((one) => `${one.setting} ${one.recommended}`)];
  return text.join("\n");
}

/** Both a row of the ranking and a card. It is nobody's own, so a filter by team, user or queue leaves its row out. */
function siteAdvice(lines, index) {
  const [first] = lines;
  const file = about.site_files[first.execution_engine];
  const dollars = dollarsFor(first, first.gb_hours_saved_per_day);
  return {
    ...first,
    id: `site-${index}`,
    job_name: `Smaller default ${first.side} containers on cluster “${first.cluster}”`,
    team: "",
    user: "",
    queue: "",
    recurrence: "site default",
    usd_saved_per_day: dollars,
    settings: lines.map((one) => `${one.setting}=${one.recommended.replace(/ .{20,}/, " …")}`).join("\n"),
    saved: amount(dollars, first.gb_hours_saved_per_day),
    share: percent(first.gb_hours_saved / first.gb_hours_held),
    jobs: count(first.jobs, "job"),
    excepted: tables.site_exceptions.filter(
      (one) => one.cluster === first.cluster && one.side === first.side,
    ),
    file,
    text: siteText(file, lines),
  };
}

/** The jobs keep their table's order, and each site default goes before the first that saves less. */
function ranking(sites, jobs) {
  const saving = (row) => worth(row, row.gb_hours_saved_per_day);
  const ranked = [...jobs];
  for (const site of sites) {
    const place = ranked.findIndex((row) => saving(row) < saving(site));
    ranked.splice(place < 0 ? ranked.length : place, 0, site);
  }
  return ranked;
}

function ofChosenCluster(row) {
  return (
    (param("cluster") || row.cluster) === row.cluster &&
    (param("engine") || row.execution_engine) === row.execution_engine
  );
}

function showRest(element) {
  const failing = tables.findings.filter((row) => row.finding === "failures");
  const unadvised = tables.findings.filter(
    (row) => row.finding !== "failures" && jobOf(row)?.verdict === "LEAVE_ALONE",
  );
  render(element, "rest", { failing: failing.length > 0, unadvised: unadvised.length > 0 });
  for (const [id, rows] of Object.entries({ failing, unadvised })) {
    if (rows.length > 0) showFiltered(element.querySelector(`#${id}`), [...WHO, ...FINDINGS.slice(3)], rows);
  }
  const gains = withheldGains(tables.withheld);
  showFiltered(
    element.querySelector("#withheld"),
    [JOB, ...WITHHELD],
    gains,
    "The policy withholds nothing.",
  );
}

export async function firstPage(ready) {
  const table = usageTable(false);
  const main = await ready(load(table, "site_defaults", "site_withheld", "site_exceptions", "unusual_runs"));
  const advised = tables.families.filter((job) => job.verdict === "CHANGE");
  const unsure = advised.filter((job) => job.backtest_error >= POOR_BACKTEST);
  const sure = advised.filter((job) => job.backtest_error < POOR_BACKTEST);
  const sites = [...grouped(tables.site_defaults, (row) => `${row.side} ${row.cluster}`).values()].map(
    siteAdvice,
  );
  const cards = sites.filter(ofChosenCluster);
  const waiting = tables.site_withheld
    .filter((line) => /memory(\.mb|-mb)?$|container\.size$/.test(line.setting) && ofChosenCluster(line))
    .map((line) => ({
      ...line,
      saved: amount(dollarsFor(line, line.gb_hours_saved_per_day), line.gb_hours_saved_per_day),
      days: count(line.days, "day"),
    }));
  const toChange = {
    value: `${number(filtered(advised).length)} of ${number(filtered(tables.families).length)}`,
    label: `jobs to change${isFiltering() ? ", under the filters" : ""}`,
  };
  const exceptions = Boolean(about.team) && tables.site_exceptions.length > 0;
  const figures = [...spendFigures(table), toChange];
  render(main, "first", { figures, sites: cards, waiting, exceptions, unsure: unsure.length > 0 });

  const link = (row) => (row.id ? linkTo("first", { at: row.id }) : linkToJob(row));
  const columns = [
    { ...JOB, title: "Change", link },
    SAVED,
    ...WHO.slice(1),
    RECURS,
    TIME,
    column("Settings", "settings", "code"),
  ];
  const none =
    unsure.length > 0 ? "Only jobs that are hard to predict have advice." : "No setting is advised.";
  showFiltered(main.querySelector("#advised"), columns, ranking(sites, sure), none);
  if (unsure.length > 0) {
    const missed = column("Back-test error", "backtest_error", "number", (error) => percent(error));
    showFiltered(main.querySelector("#unsure"), [...columns, missed], unsure);
  }
  for (const { id, excepted } of cards) {
    if (excepted.length > 0) showTable(main.querySelector(`#${id}-exceptions`), EXCEPTIONS, excepted);
  }
  if (exceptions) showTable(main.querySelector("#exceptions"), EXCEPTIONS, tables.site_exceptions);
  showFiltered(
    main.querySelector("#unusual"),
    UNUSUAL,
    tables.unusual_runs,
    "No run took much longer than usual.",
  );

  // Findings are the largest table, so the reader does not wait for them.
  await ready(load("withheld", "findings"));
  showRest(main.querySelector("#rest"));
}
