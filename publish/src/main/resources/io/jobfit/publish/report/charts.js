import { grouped } from "./tables.js";
import { duration, label, moment, number, usd } from "./words.js";

const BLUE = "#3987d1";
const ORANGE = "#d9730d";
const GREEN = "#2f9e62";
const RED = "#d9503f";
const GREY = "#98a2b1";
const WHOLES = { job: GREEN, map: BLUE, reducer: ORANGE, task: BLUE };
const SIDES = { map: "maps", reduce: "reducers", stage: "stages" };

function chart(canvas, type, data, options) {
  const theme = getComputedStyle(document.documentElement);
  Chart.defaults.color = theme.getPropertyValue("--quiet");
  Chart.defaults.borderColor = theme.getPropertyValue("--line");
  return new Chart(canvas, {
    type,
    data,
    options: { animation: false, maintainAspectRatio: false, ...options },
  });
}

function axis(text, more) {
  return { type: "linear", title: { display: true, text }, beginAtZero: true, ...more };
}

function plugins(tooltip) {
  return { legend: { labels: { boxWidth: 12 } }, tooltip: { callbacks: { label: tooltip } } };
}

export function removeCharts() {
  for (const one of Object.values(Chart.instances)) one.destroy();
}

export function historyChart(canvas, runs) {
  const kind = (run) =>
    run.status !== "SUCCEEDED" ? "did not succeed" : run.recommendation ? "with advice" : "succeeded";
  const datasets = Object.entries({ succeeded: BLUE, "with advice": GREEN, "did not succeed": RED })
    .filter(([name]) => runs.some((run) => kind(run) === name))
    .map(([name, backgroundColor]) => ({
      label: name,
      backgroundColor,
      maxBarThickness: 40,
      data: runs.map((run) => (kind(run) === name ? run.seconds : null)),
    }));
  const labels = runs.map((run) => moment(run.launch_ms ?? 0));
  chart(
    canvas,
    "bar",
    { labels, datasets },
    {
      scales: { x: { stacked: true }, y: axis("seconds", { stacked: true }) },
      plugins: plugins(
        ({ dataIndex: i }) => `${runs[i].job_id}: ${label(runs[i].status)}, ${duration(runs[i].seconds)}`,
      ),
    },
  );
}

/** Stacks each series, which has a value for each period. The sixth stands for all others. */
export function spendChart(canvas, periods, series, unit) {
  const colors = [BLUE, ORANGE, GREEN, RED, "#9a6fd0", GREY];
  const datasets = series.map((one, i) => ({ ...one, backgroundColor: colors[i], maxBarThickness: 60 }));
  chart(
    canvas,
    "bar",
    { labels: periods, datasets },
    {
      scales: { x: { stacked: true }, y: axis(unit, { stacked: true }) },
      plugins: plugins(({ dataset, raw }) => `${dataset.label}: ${number(raw)} ${unit}`),
    },
  );
}

export function phaseChart(canvas, phases) {
  const datasets = [
    { data: phases.map((one) => one.seconds), backgroundColor: phases.map((one) => WHOLES[one.of]) },
  ];
  const labels = phases.map((one) => (one.of === "job" ? one.part : `${one.of}: ${one.part}`));
  chart(
    canvas,
    "bar",
    { labels, datasets },
    {
      indexAxis: "y",
      scales: { x: axis("seconds"), y: { ticks: { autoSkip: false } } },
      plugins: { legend: { display: false } },
    },
  );
}

/** A bar for each task. `end` is shared, so that before and after have one scale. */
export function timelineChart(canvas, tasks, end) {
  const datasets = [...grouped(tasks, (task) => task.side).keys()].map((side) => ({
    label: SIDES[side] ?? side,
    backgroundColor: side === "reduce" ? ORANGE : BLUE,
    grouped: false,
    maxBarThickness: 22,
    data: tasks.map((task) => (task.side === side ? [task.start_seconds, task.finish_seconds] : null)),
  }));
  chart(
    canvas,
    "bar",
    { labels: tasks.map((task) => `${task.side} ${task.task}`), datasets },
    {
      indexAxis: "y",
      scales: { x: axis("seconds from launch", { suggestedMax: end }), y: { display: false } },
      plugins: plugins(({ raw }) => `${duration(raw[0])} to ${duration(raw[1])}`),
    },
  );
}

export function clusterName(cluster) {
  return `${cluster.nodes} × ${cluster.node_type ?? "today's type"}`;
}

/** Returns a function that marks one cluster as the choice. */
export function frontierChart(canvas, clusters, priced) {
  const point = (one) => ({ x: one.seconds / 60, y: priced ? one.usd : one.nodes, one });
  const series = (name, color, rows, more) => ({
    label: name,
    backgroundColor: color,
    borderColor: color,
    data: rows.map(point),
    ...more,
  });
  const frontier = clusters.filter((one) => one.on_frontier).sort((a, b) => a.seconds - b.seconds);
  const datasets = [
    series("choice", GREEN, [], { pointRadius: 8 }),
    series("frontier", BLUE, frontier, { showLine: true, borderWidth: 1 }),
    series(
      "today",
      ORANGE,
      clusters.filter((one) => one.role === "today"),
      { pointRadius: 6, pointStyle: "rectRot" },
    ),
    series(
      "others",
      GREY,
      clusters.filter((one) => !one.on_frontier && one.role !== "today"),
    ),
  ].filter((one, i) => i === 0 || one.data.some(({ y }) => y !== null));
  const drawn = chart(
    canvas,
    "scatter",
    { datasets },
    {
      scales: { x: axis("minutes"), y: axis(priced ? "US dollars" : "nodes") },
      plugins: plugins(({ raw: { one } }) => `${clusterName(one)}: ${duration(one.seconds)} ${usd(one.usd)}`),
    },
  );
  return (choice) => {
    drawn.data.datasets[0].data = choice ? [point(choice)] : [];
    drawn.update();
  };
}
