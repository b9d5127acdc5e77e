// The page of one family, or of one script with each of its stages.

import { historyChart, phaseChart, timelineChart } from "./charts.js";
import { FINDINGS, nameOf, OUTCOMES, WITHHELD, withheldGains } from "./lists.js";
import { jobKey, ofFamily, ofJob } from "./tables.js";
import { column, render, showTable } from "./widgets.js";
import { count, interval, number, percent } from "./words.js";

const FORMS = {
  flags: "For the command line",
  xml: "As Hadoop XML",
  hive: "For the Hive script",
  pig: "For the Pig script",
  properties: "As a properties file",
  sql: "For the SQL script",
};
const CHANGES = [
  column("Setting", "setting", "code"),
  column("Now", "current", "path"),
  column("Recommended", "recommended", "path"),
  column("Why", "reason"),
];

function backtest(score) {
  if (!score) return "Back-test: none yet, since it takes two successful runs.";
  return (
    `Back-test: over ${count(score.trials, "run")}, predictions from the earlier runs missed by ` +
    `${percent(score.median_error)} (median), and "same as last time" by ${percent(score.last_time_error)}. ` +
    `${percent(score.coverage)} of the times lay inside their 80% interval.`
  );
}

function match(found) {
  return found
    ? `Match: ${found.summary} Profiles left at each stage: ${found.stages || "none"}.`
    : "Match: none is needed, since the advice rests on the job's own runs.";
}

/** The charts that there is data for. */
function charts(of) {
  const runs = of("runs");
  const phases = of("phases");
  const end = Math.max(...of("timelines").map((task) => task.finish_seconds));
  const byStage = of("timelines").some((bar) => bar.side === "stage");
  const timeline = (when, caption) => {
    const tasks = of("timelines").filter((task) => task.when === when);
    const sampled = !byStage && tasks.some((task) => task.task >= 20) ? " (an even sample)" : "";
    return { rows: tasks, caption: caption + sampled, draw: (canvas) => timelineChart(canvas, tasks, end) };
  };
  const parts = (rows, caption) => ({ rows, caption, draw: (canvas) => phaseChart(canvas, rows) });
  return [
    timeline("before", byStage ? "Stages as they ran" : "Tasks as they ran"),
    timeline("after", "Tasks with the advice, predicted"),
    parts(
      phases.filter((one) => one.of === "job"),
      "Where the job's time went",
    ),
    parts(
      phases.filter((one) => one.of !== "job" && one.share >= 0.03),
      `Where a mean task's time went${byStage ? "" : ", as modelled"}`,
    ),
    { rows: runs, caption: "Latest runs (UTC)", draw: (canvas) => historyChart(canvas, runs) },
  ].filter((one) => one.rows.length > 0);
}

function stagesOf(job, key) {
  const families = new Set([job.family, ...ofJob("runs", key).map((run) => run.family)]);
  return [...families]
    .map((family, i) => {
      const of = (table) => ofFamily(table, job.cluster, family);
      return {
        title: job.script ? (of("runs")[0]?.stage ?? family) : "Evidence",
        backtest: backtest(of("backtests")[0]),
        match: match(of("matches")[0]),
        charts: charts(of).map((one, j) => ({ ...one, id: `chart-${i}-${j}` })),
      };
    })
    .sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
}

/** A Hive query has the same hash on both of its engines. */
function otherEngine(job) {
  const [, engine, hash] = /^(hive|tez)-([0-9a-f]{10})$/.exec(job.script ?? job.family) ?? [];
  const [prefix, name] = engine === "tez" ? ["hive", "MapReduce"] : ["tez", "Tez"];
  const key = jobKey({ cluster: job.cluster, family: `${prefix}-${hash}` });
  return ofJob("families", key).length > 0 ? { key, name } : null;
}

export function jobPage(main, key) {
  const [job] = ofJob("families", key);
  if (!job) {
    const note =
      "This report has no answer for that job. The nightly run's log says if the model failed on it.";
    render(main, "list", { title: "No such job", parts: [{ heading: "", note, id: "none" }] });
    return;
  }
  const withheld = withheldGains(ofJob("withheld", key));
  const stages = stagesOf(job, key);
  const time = (when) =>
    interval(job[`seconds_${when}`], job[`seconds_${when}_low`], job[`seconds_${when}_high`]);
  const effect = job.verdict === "CHANGE" || job.verdict === "APPLIED";
  render(main, "job", {
    job,
    name: nameOf(job),
    other: otherEngine(job),
    effect,
    stages,
    about: [
      job.script ?? job.family,
      `user ${job.user}`,
      `queue ${job.queue || "unknown"}`,
      `cluster ${job.cluster}`,
      count(job.runs_seen, "run"),
    ].join(" · "),
    figures: [
      { value: time("before"), label: "without the advice, with its 80% interval" },
      { value: time("after"), label: "with the advice" },
      {
        value: `${number(job.gb_seconds_before)} → ${number(job.gb_seconds_after)}`,
        label: "GB-seconds a run",
      },
    ].filter(() => job.seconds_before !== null),
    pastes: ofJob("paste", key).flatMap((one) => [
      { title: FORMS[one.form], text: one.text },
      ...(one.restore_text
        ? [{ title: "After the query, to put the session back", text: one.restore_text }]
        : []),
    ]),
    hasWithheld: withheld.length > 0,
  });
  if (effect) showTable(main.querySelector("#changes"), CHANGES, ofJob("recommendations", key));
  if (withheld.length > 0) showTable(main.querySelector("#withheld"), WITHHELD, withheld);
  showTable(
    main.querySelector("#findings"),
    FINDINGS,
    ofJob("findings", key),
    "Nothing stands out in its latest runs.",
  );
  showTable(
    main.querySelector("#outcomes"),
    OUTCOMES,
    ofJob("outcomes", key).filter((one) => one.runs > 0),
    "No run has had jobfit's advice yet.",
  );
  for (const one of stages.flatMap((stage) => stage.charts)) one.draw(document.getElementById(one.id));
}
