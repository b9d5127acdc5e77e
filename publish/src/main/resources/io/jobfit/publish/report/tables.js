// The page's data is gzip in Base64. Its lines are JSON: one about the night, and then for each table an
// object that names it and its columns, and an array for each row.

export const about = {};
export const tables = {};
const indexes = new Map();

export async function loadTables() {
  const text = atob(document.getElementById("tables").textContent);
  const bytes = new Uint8Array(text.length).map((_, i) => text.charCodeAt(i));
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  const [first, ...lines] = (await new Response(stream).text()).split("\n").map((line) => JSON.parse(line));
  Object.assign(about, first);
  let name, columns;
  for (const line of lines) {
    if (Array.isArray(line)) {
      tables[name].push(Object.fromEntries(columns.map((column, i) => [column, line[i]])));
    } else {
      [[name, columns]] = Object.entries(line);
      tables[name] = [];
    }
  }
}

export function grouped(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    const name = key(row);
    if (!groups.has(name)) groups.set(name, []);
    groups.get(name).push(row);
  }
  return groups;
}

export function jobKey(row) {
  return `${encodeURIComponent(row.cluster)}/${encodeURIComponent(row.script ?? row.family)}`;
}

function lookUp(table, key, wanted) {
  const name = `${table} ${key.name}`;
  if (!indexes.has(name)) indexes.set(name, grouped(tables[table], key));
  return indexes.get(name).get(wanted) ?? [];
}

/** A table's rows for one family, or for one script as a whole. */
export function ofJob(table, key) {
  return lookUp(table, jobKey, key);
}

function familyKey(row) {
  return `${row.cluster}\0${row.family}`;
}

export function ofFamily(table, cluster, family) {
  return lookUp(table, familyKey, familyKey({ cluster, family }));
}

export function sum(rows, column) {
  return rows.reduce((total, row) => total + (row[column] ?? 0), 0);
}
