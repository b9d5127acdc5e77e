// All markup comes from the templates, which escape every value.

import { param, setParam } from "./address.js";
import { filtered, isFiltering } from "./filters.js";
import { number } from "./words.js";

const PAGE = 50;
const ALPHABET = new Intl.Collator("en");

export function render(element, template, view) {
  element.innerHTML = Mustache.render(document.getElementById(`${template}-template`).textContent, view);
}

/** A column shows `text(row)`, and sorts by `value(row)`. */
export function column(title, field, kind = "", format = (value) => value ?? "") {
  const value = typeof field === "function" ? field : (row) => row[field];
  return { title, kind, value, text: (row) => format(value(row), row) };
}

/** Unknown values come last, in either direction. */
function compare(a, b, direction) {
  if (a === null || b === null) return Number(a === null) - Number(b === null);
  return direction * (typeof a === "number" ? a - b : ALPHABET.compare(a, b));
}

function sorted(rows, by, direction) {
  if (!by) return rows;
  return rows
    .map((row) => [by.value(row) ?? null, row])
    .sort(([a], [b]) => compare(a, b, direction))
    .map(([, row]) => row);
}

/** Shows rows a page at a time, in their own order until a heading is clicked. The element needs an id. */
export function showTable(element, columns, rows, empty, note = "") {
  const [sortName, rowsName] = [`sort-${element.id}`, `rows-${element.id}`];
  const state = () => {
    const [, minus, by] = /^(-?)(\d+)$/.exec(param(sortName)) ?? [];
    return { by: Number(by), direction: minus ? -1 : 1, shown: Math.max(PAGE, Number(param(rowsName)) || 0) };
  };
  const draw = () => {
    const { by, direction, shown } = state();
    const cell = (row, one) => ({
      kind: one.kind,
      title: one.title,
      text: one.text(row),
      link: one.link?.(row) ?? "",
    });
    render(element, "table", {
      empty,
      note,
      total: rows.length,
      rest: rows.length > shown ? number(rows.length - shown) : "",
      heads: columns.map(({ title, kind }, index) => ({
        title,
        kind,
        index,
        order: index !== by ? "none" : direction > 0 ? "ascending" : "descending",
      })),
      rows: sorted(rows, columns[by], direction)
        .slice(0, shown)
        .map((row) => ({ cells: columns.map((one) => cell(row, one)) })),
    });
  };
  element.onclick = ({ target }) => {
    const { by, direction, shown } = state();
    if (target.dataset.column) {
      const index = Number(target.dataset.column);
      const descending = index === by ? direction > 0 : columns[index].kind === "number";
      setParam(sortName, `${descending ? "-" : ""}${index}`);
      draw();
      element.querySelector(`[data-column="${index}"]`).focus();
    } else if (target.matches(".more")) {
      setParam(rowsName, shown + 4 * PAGE);
      draw();
      focusOn(element.querySelector("tbody").rows[shown]);
    }
  };
  draw();
}

/** The same for the rows that the filters let through. */
export function showFiltered(element, columns, all, empty) {
  const rows = filtered(all);
  const filtering = isFiltering() && all.length > 0;
  const note = filtering ? `${number(rows.length)} of ${number(all.length)} match the filters.` : "";
  showTable(element, columns, rows, filtering ? "Nothing matches the filters." : empty, note);
}

export function focusOn(element) {
  element.tabIndex = -1;
  element.focus();
}

/** The options of a list, with the one that the address names or else the default. */
export function choice(name, values, otherwise) {
  const value = values.includes(param(name)) ? param(name) : otherwise;
  return { value, options: values.map((option) => ({ option, selected: option === value })) };
}

/** A page that is served over plain HTTP has no clipboard API. */
export function copy(button) {
  getSelection().selectAllChildren(button.nextElementSibling);
  button.textContent = document.execCommand("copy") ? "Copied" : "Selected";
}
