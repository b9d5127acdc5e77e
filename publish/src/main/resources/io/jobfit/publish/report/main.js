import { address, FILTERS, linkTo, param, setParam } from "./address.js";
import { removeCharts } from "./charts.js";
import { costPage } from "./cost.js";
import { prepareSearch } from "./filters.js";
import { firstPage } from "./first.js";
import { jobPage } from "./job.js";
import { filesPage, findingsPage, jobsPage, outcomesPage } from "./lists.js";
import { sizingPage } from "./sizing.js";
import { about, load, loadAbout, tables } from "./tables.js";
import { copy, focusOn } from "./widgets.js";
import { moment } from "./words.js";

const PAGES = new Map(
  Object.entries({
    first: firstPage,
    cost: costPage,
    jobs: jobsPage,
    job: jobPage,
    findings: findingsPage,
    outcomes: outcomesPage,
    sizing: sizingPage,
    files: filesPage,
  }),
);
let showings = 0;

/** A list also offers what the address names, so that it shows every filter that is on. */
function showHeader(name) {
  for (const link of document.querySelectorAll("nav a")) {
    const [page] = link.hash.slice(1).split("?");
    link.href = linkTo(page);
    link.setAttribute("aria-current", page === name);
  }
  for (const id of ["search", ...Object.keys(FILTERS)]) {
    const control = document.getElementById(id);
    const value = param(id) ?? "";
    if (control.options && ![...control.options].some((one) => one.value === value)) {
      control.append(new Option(value, value));
    }
    if (control.value !== value) control.value = value;
  }
  document.getElementById("filters").hidden = name === "job" || name === "sizing";
}

/** A page awaits `ready` with what it loads, and gets the element to draw in unless a later page was asked for. */
async function show(arrived) {
  const showing = ++showings;
  const [asked, ...key] = address().path.split("/");
  const name = PAGES.has(asked) ? asked : "first";
  const main = document.querySelector("main");
  const focused = main.contains(document.activeElement) ? document.activeElement.id : null;
  let drawn = false;
  const settle = () => {
    document.title = [main.querySelector("h1").textContent, about.team, "jobfit"].filter(Boolean).join(" · ");
    const target = (arrived && document.getElementById(param("at"))) || main.querySelector("h1");
    if (focused && !arrived) document.getElementById(focused).focus();
    else if (arrived || focused !== null) focusOn(target);
    if (arrived && target.matches("h1")) scrollTo(0, 0);
  };
  const ready = async (...loading) => {
    await Promise.all([prepareSearch(), ...loading]);
    if (showing !== showings) await new Promise(() => {});
    if (!drawn) {
      removeCharts();
      setTimeout(settle);
    }
    drawn = true;
    return main;
  };
  delete document.body.dataset.shown;
  showHeader(name);
  await PAGES.get(name)(ready, key.join("/"));
  setTimeout(() => {
    if (showing === showings) document.body.dataset.shown = location.hash;
  });
}

await loadAbout();
await load("families", "spend");
for (const [id, column] of Object.entries(FILTERS)) {
  const values = new Set();
  for (const rows of [tables.families, tables.spend]) for (const row of rows) values.add(row[column]);
  const options = [...values].filter(Boolean).sort();
  document.getElementById(id).append(...options.map((value) => new Option(value, value)));
}
if (about.team) for (const link of document.querySelectorAll("nav .whole")) link.remove();
document.querySelector("footer").textContent =
  `Published ${moment(about.published_ms)} UTC. ` +
  (about.team
    ? `It has the jobs of ${about.team} alone.`
    : "The tables beside this page have all that it shows.");
for (const event of ["input", "change"]) {
  document.addEventListener(event, ({ target }) => {
    if (target.matches("#filters > *, [data-param]") && target.value !== (param(target.id) ?? "")) {
      setParam(target.id, target.value || null);
      show(false);
    }
  });
}
document.addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
addEventListener("hashchange", () => show(true));
matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => show(false));
show(true);
