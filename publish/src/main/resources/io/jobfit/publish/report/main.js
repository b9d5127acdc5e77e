import { removeCharts } from "./charts.js";
import { jobPage } from "./job.js";
import { filesPage, findingsPage, firstPage, jobsPage, outcomesPage } from "./lists.js";
import { sizingPage } from "./sizing.js";
import { about, loadTables, tables } from "./tables.js";
import { copy } from "./widgets.js";
import { moment } from "./words.js";

const PAGES = new Map(
  Object.entries({
    first: firstPage,
    jobs: jobsPage,
    job: jobPage,
    findings: findingsPage,
    outcomes: outcomesPage,
    sizing: sizingPage,
    files: filesPage,
  }),
);

function show() {
  const [asked, ...key] = location.hash.slice(1).split("/");
  const name = PAGES.has(asked) ? asked : "first";
  removeCharts();
  PAGES.get(name)(document.querySelector("main"), key.join("/"));
  for (const link of document.querySelectorAll("nav a"))
    link.setAttribute("aria-current", link.hash === `#${name}`);
  document.getElementById("filters").hidden = name === "job" || name === "sizing";
  document.body.dataset.shown = location.hash;
}

await loadTables();
for (const field of ["user", "queue"]) {
  const values = [...new Set(tables.families.map((job) => job[field]))].filter(Boolean).sort();
  document.getElementById(field).append(...values.map((value) => new Option(value, value)));
  document.getElementById(field).addEventListener("change", show);
}
document.getElementById("search").addEventListener("input", show);
document.querySelector("footer").textContent =
  `Published ${moment(about.published_ms)} UTC. The tables beside this page have all that it shows.`;
document.addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
addEventListener("hashchange", () => {
  show();
  scrollTo(0, 0);
});
show();
