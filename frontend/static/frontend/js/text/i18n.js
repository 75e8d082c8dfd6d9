/** `simple-jack translate` collects the text of every call to `t` and `tn`. */

/** @typedef {Record<string, string | number>} Values */

/** @param {string} text @param {Values} values */
function fill(text, values) {
  return text.replace(/%\((\w+)\)s|%%/g, (place, name) => (name ? String(values[name] ?? place) : "%"));
}

/** @param {string} text @param {Values} [values] */
export function t(text, values = {}) {
  return fill(gettext(text), values);
}

/** @param {string} one @param {string} many @param {number} count @param {Values} [values] */
export function tn(one, many, count, values = {}) {
  return fill(ngettext(one, many, count), { count, ...values });
}

/** Text from the server. @param {Wire.Phrase} phrase @param {Values} [more] */
export function spell(phrase, more = {}) {
  return fill(gettext(phrase.text), { ...phrase.values, ...more });
}

/** Making one costs far more than using it. @type {Map<string, Intl.NumberFormat>} */
const formats = new Map();

/** @param {number} number @param {Intl.NumberFormatOptions} [options] */
export function figure(number, options) {
  const key = JSON.stringify(options);
  const format = formats.get(key) ?? new Intl.NumberFormat(document.documentElement.lang, options);
  formats.set(key, format);
  return format.format(number);
}

/** @param {number} number */
export function signed(number) {
  return figure(number, { signDisplay: "exceptZero" });
}
