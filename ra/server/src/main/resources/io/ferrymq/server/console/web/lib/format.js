const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const SMALL = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];
const TIME_UNITS = [[86_400_000, 'd'], [3_600_000, 'h'], [60_000, 'min'], [1000, 's']];

export const NONE = '–';
export const count = WHOLE.format;
export const compact = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 }).format;

export function figure(value) {
  return (value < 10 ? SMALL : WHOLE).format(value);
}

export function plural(number, noun) {
  return `${count(number)} ${noun}${number === 1 ? '' : 's'}`;
}

export function bytes(number) {
  const power = Math.min(Math.floor(Math.log2(Math.max(number, 1)) / 10), BYTE_UNITS.length - 1);
  return `${figure(number / 1024 ** power)} ${BYTE_UNITS[power]}`;
}

/** Gives the two largest units: "3 h 20 min". */
export function duration(millis) {
  if (millis < 60_000) {
    return millis < 1000 ? `${figure(Math.max(millis, 0))} ms` : `${figure(millis / 1000)} s`;
  }
  const largest = TIME_UNITS.findIndex(([size]) => millis >= size);
  const [[size, unit], [nextSize, nextUnit]] = TIME_UNITS.slice(largest);
  const rest = Math.floor(millis % size / nextSize);
  return `${Math.floor(millis / size)} ${unit}${rest ? ` ${rest} ${nextUnit}` : ''}`;
}

/** Gives local time. Zero is the broker's word for none, and an application can set a time that no date has. */
export function time(millis) {
  const date = new Date(millis);
  const local = new Date(millis - date.getTimezoneOffset() * 60_000);
  if (!millis || isNaN(local)) {
    return millis ? String(millis) : NONE;
  }
  return local.toISOString().replace('T', ' ').slice(0, -5);
}

export function clock(millis) {
  return time(millis).slice(-8);
}

/** Turns the name of a constant, such as DURABLE_SUBSCRIPTION, into words. */
export function words(constant) {
  return constant.toLowerCase().replaceAll('_', ' ');
}

export function sentenceCase(text) {
  return text[0].toUpperCase() + text.slice(1);
}
