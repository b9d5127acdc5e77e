// The page's data is JSON in gzip in Base64: one element about the night, and then one for each shard of each
// table. The script starts before the browser has read them all, and unpacks only those that a page needs.

const SHARDS = 32;

export const about = {};
export const tables = {};
const unpacking = new Map();
const indexes = new Map();

async function unpack(element) {
  const text = atob(element.textContent);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

export async function loadAbout() {
  Object.assign(about, await unpack(document.getElementById("about")));
}

/** A table is whole once something else follows it. */
async function shardsOf(table) {
  const own = `[data-table="${table}"]`;
  while (document.readyState === "loading" && !document.querySelector(`${own} + :not(${own})`)) {
    await new Promise((resume) => setTimeout(resume, 10));
  }
  return [...document.querySelectorAll(own)];
}

function rowsIn(shard) {
  const columns = about.columns[shard.dataset.table];
  const named = (cells) => {
    const row = {};
    for (let i = 0; i < columns.length; i++) row[columns[i]] = cells[i];
    return row;
  };
  if (!unpacking.has(shard))
    unpacking.set(
      shard,
      unpack(shard).then((rows) => rows.map(named)),
    );
  return unpacking.get(shard);
}

/** Puts these into `tables`. */
export async function load(...names) {
  const one = async (name) => {
    tables[name] ??= (await Promise.all((await shardsOf(name)).map(rowsIn))).flat();
  };
  await Promise.all(names.map(one));
}

/** One job's rows of a table that is cut by job. The shard goes by Java's hash of its key. */
export async function loadOfJob(table, job) {
  const key = job.script ?? job.family;
  let hash = 0;
  for (let i = 0; i < key.length; i++) hash = (Math.imul(hash, 31) + key.charCodeAt(i)) | 0;
  const shard = (await shardsOf(table)).find((one) => Number(one.dataset.shard) === (hash & (SHARDS - 1)));
  return shard ? (await rowsIn(shard)).filter((row) => jobKey(row) === jobKey(job)) : [];
}

export function grouped(rows, key) {
  const groups = new Map();
  for (const row of rows) {
    const name = key(row);
    if (groups.has(name)) groups.get(name).push(row);
    else groups.set(name, [row]);
  }
  return groups;
}

export function jobKey(row) {
  return `${row.cluster}/${row.script ?? row.family ?? row.job}`;
}

/** A loaded table's rows for one family, or for one script as a whole. */
export function ofJob(table, key) {
  if (!indexes.has(table)) indexes.set(table, grouped(tables[table], jobKey));
  return indexes.get(table).get(key) ?? [];
}

/** The row of `families` that a row is about, if there is one. */
export function jobOf(row) {
  return row.verdict ? row : ofJob("families", jobKey(row))[0];
}

/** Null if no row has a value. */
export function sum(rows, column) {
  return rows.reduce((total, row) => (row[column] === null ? total : total + row[column]), null);
}
