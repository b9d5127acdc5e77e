// The page of one family, or of one script with each of its stages.

import { historyChart, phaseChart, timelineChart } from "./charts.js";
import { FINDINGS, nameOf, OUTCOMES, WITHHELD, withheldGains } from "./lists.js";
import { about, grouped, jobKey, load, loadOfJob, ofJob, tables } from "./tables.js";
import { column, render, showTable } from "./widgets.js";
import { count, interval, number, percent } from "./words.js";

const FORMS = {
  flags: "For the command line",
  xml: "As Hadoop XML",
  hive: "For the Hive script",
  pig: "For the Pig script",
  properties: "As Spark properties",
  sql: "For the SQL script",
};
const BY_JOB = ["answers", "recommendations", "paste", "stages", "runs", "backtests", "phases", "timelines"];
const CHANGES = [
  column("Setting", "setting", "code"),
  column("Now", "current", "path"),
  column("Recommended", (row) => row.recommended + (row.set_by === "code" ? " (in its code)" : ""), "path"),
  column("Why", "reason"),
];

function whyNoBacktest({ successes, with_conf }) {
  if (successes < 2) return `it takes two successful runs, and there ${successes ? "is one" : "are none"}`;
  if (with_conf < 2)
    return `it takes two runs with their configuration, and has ${with_conf} of ${successes}`;
  return "no run could be predicted from the one before it, as after an empty day or from an incomplete log";
}

function backtest(score, stage) {
  if (!score) return `Back-test: none, since ${whyNoBacktest(stage)}.`;
  return (
    `Back-test: over ${count(score.trials, "run")}, predictions from the earlier runs missed by ` +
    `${percent(score.median_error)} (median), and "same as last time" by ${percent(score.last_time_error)}. ` +
    `${percent(score.coverage)} of the times lay inside their 80% interval.`
  );
}

/** Only MapReduce jobs are matched, and a team's report does not name others' jobs. */
function match(job, stage) {
  if (job.execution_engine !== "mapreduce" || about.team) return "";
  const found = tables.matches.find((one) => one.cluster === job.cluster && one.family === stage.family);
  if (found) return `Match: ${found.summary} Profiles left at each stage: ${found.stages || "none"}.`;
  if (stage.successes === 0) return "Match: none, since it takes a successful run or sample.";
  return stage.successes > 1
    ? "Match: none is needed, since the job has several runs of its own."
    : "Match: none was made, since its run has no profile or the step match has not seen it.";
}

/** A script's stages of one execution count as one run, from the first launch to the last finish. */
function runsChart(rows, caption) {
  const runs = [...grouped(rows, (run) => run.execution).values()].map((stages) => {
    const timed = stages.every((run) => run.launch_ms !== null && run.finish_ms !== null);
    const span = Math.max(...stages.map((run) => run.finish_ms)) - stages[0].launch_ms;
    const status = stages.find((run) => run.status !== "SUCCEEDED")?.status ?? "SUCCEEDED";
    return { ...stages[0], status, seconds: timed ? span / 1000 : null };
  });
  return { rows: runs, caption, draw: (canvas) => historyChart(canvas, runs) };
}

/** The charts that there is data for. */
function charts(of) {
  const run = of("timelines")[0]?.job_id;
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
    timeline("before", `${byStage ? "Stages" : "Tasks"} of ${run} as they ran`),
    timeline("after", `Tasks of ${run} with the advice, predicted`),
    parts(
      phases.filter((one) => one.of === "job"),
      "Where the job's time went",
    ),
    parts(
      phases.filter((one) => one.of !== "job" && one.share >= 0.03),
      `Where a mean task's time went${byStage ? "" : ", as modelled"}`,
    ),
    runsChart(of("runs"), "Latest runs (UTC)"),
  ].filter((one) => one.rows.length > 0);
}

function stagesOf(job, own) {
  const stages = own.stages
    .map((stage) => {
      const of = (table) => own[table].filter((row) => row.family === stage.family);
      return {
        title: job.script ? (stage.stage ?? stage.family) : "Evidence",
        backtest: backtest(of("backtests")[0], stage),
        match: match(job, stage),
        charts: charts(of),
      };
    })
    .sort((a, b) => a.title.localeCompare(b.title, "en", { numeric: true }));
  const whole = { title: "The whole script", charts: [runsChart(own.runs, "Latest executions (UTC)")] };
  return [...(job.script && own.runs.length > 0 ? [whole] : []), ...stages].map((stage, i) => ({
    ...stage,
    charts: stage.charts.map((one, j) => ({ ...one, id: `chart-${i}-${j}` })),
  }));
}

/** A Hive query has the same hash on both of its engines. */
function otherEngine(job) {
  const [, engine, hash] = /^(hive|tez)-([0-9a-f]{10})$/.exec(job.script ?? job.family) ?? [];
  const [prefix, name] = engine === "tez" ? ["hive", "MapReduce"] : ["tez", "Tez"];
  const key = jobKey({ cluster: job.cluster, family: `${prefix}-${hash}` });
  return ofJob("families", key).length > 0 ? { key, name } : null;
}

export async function jobPage(ready, path) {
  const key = new URLSearchParams(`key=${path}`).get("key");
  const [listed] = ofJob("families", key);
  if (!listed) {
    const note =
      "This report has no answer for that job. Its runs may have been deleted, and the nightly run's log " +
      "says if the model failed on it.";
    render(await ready(), "list", { title: "No such job", parts: [{ heading: "", note, id: "none" }] });
    return;
  }
  const own = {};
  const main = await ready(
    load("withheld", "findings", "outcomes", "matches"),
    ...BY_JOB.map(async (table) => {
      own[table] = await loadOfJob(table, listed);
    }),
  );
  const job = { ...listed, ...own.answers[0] };
  const withheld = withheldGains(ofJob("withheld", key));
  const stages = stagesOf(job, own);
  const time = (when) =>
    interval(job[`seconds_${when}`], job[`seconds_${when}_low`], job[`seconds_${when}_high`]);
  const effect = job.verdict === "CHANGE" || job.verdict === "APPLIED";
  render(main, "job", {
    job,
    name: nameOf(job),
    other: otherEngine(job),
    effect,
    predicted: effect && job.seconds_before !== null,
    stages,
    about: [
      job.script ?? job.family,
      ...(job.alias ? [job.job_name] : []),
      ...(job.team === "unassigned" ? [] : [`team ${job.team}`]),
      `user ${job.user}`,
      `queue ${job.queue || "unknown"}`,
      `cluster ${job.cluster}`,
      count(job.runs_seen, job.script ? "execution" : "run"),
      ...(job.baseline_job_id ? [`advice starts from ${job.baseline_job_id}`] : []),
    ].join(" · "),
    figures: [
      { value: time("before"), label: "without the advice, with its 80% interval" },
      { value: time("after"), label: "with the advice" },
      {
        value: `${number(job.gb_seconds_before)} → ${number(job.gb_seconds_after)}`,
        label: "GB-seconds a run",
      },
    ],
    pastes: own.paste.flatMap((one) => [
      { title: FORMS[one.form] ?? `As ${one.form}`, text: one.text },
      ...(one.restore_text
        ? [{ title: "After the query, to put the session back", text: one.restore_text }]
        : []),
    ]),
    hasWithheld: withheld.length > 0,
  });
  if (effect) showTable(main.querySelector("#changes"), CHANGES, own.recommendations);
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
