// Numbers as people read them. An unknown one is an empty text.

export function number(value) {
  if (value === null || value === undefined) return "";
  const digits = Math.abs(value) < 100 ? { maximumSignificantDigits: 3 } : { maximumFractionDigits: 0 };
  return value.toLocaleString("en-US", digits);
}

export function duration(seconds) {
  if (seconds === null) return "";
  if (Math.abs(seconds) < 600) return `${number(seconds)} s`;
  return Math.abs(seconds) < 7200 ? `${number(seconds / 60)} min` : `${number(seconds / 3600)} h`;
}

export function interval(seconds, low, high) {
  return seconds === null ? "" : `${duration(seconds)} (${duration(low)} to ${duration(high)})`;
}

export function usd(value) {
  if (value === null) return "";
  const size = Math.abs(value);
  const cents = size.toLocaleString("en-US", { minimumFractionDigits: 2, maximumFractionDigits: 2 });
  return `${value < 0 ? "-" : ""}$${size > 0 && size < 0.1 ? number(size) : cents}`;
}

/** In money where there is a price. */
export function amount(dollars, gbHours) {
  const memory = gbHours === null ? "" : `${number(gbHours)} GB-hours`;
  return dollars === null ? memory : `${usd(dollars)} (${memory})`;
}

export function percent(share) {
  return share === null ? "" : `${Math.round(share * 100)}%`;
}

export function count(many, noun) {
  return `${number(many)} ${noun}${many === 1 ? "" : "s"}`;
}

export function moment(epochMs) {
  return new Date(epochMs).toISOString().slice(0, 16).replace("T", " ");
}

export function label(constant) {
  return constant.toLowerCase().replaceAll("_", " ");
}
