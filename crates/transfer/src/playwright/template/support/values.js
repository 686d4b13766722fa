import { createHmac, randomInt, randomUUID } from 'node:crypto';

/** @typedef {Record<string, string | ((values: Values) => string)>} Defaults */

/** @param {string} name */
export function secret(name) {
  const value = process.env[`SIGNOFF_SECRET_${name}`];
  if (!value) throw new Error(`Set SIGNOFF_SECRET_${name}.`);
  return value;
}

/** The current code of an authenticator. @param {string} name */
export function totp(name) {
  const bits = [...secret(name).toUpperCase().replace(/[^A-Z2-7]/g, '')].map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0'));
  const key = Buffer.from((bits.join('').match(/.{8}/g) ?? []).map((byte) => parseInt(byte, 2)));
  const digest = createHmac('sha1', key).update(Math.floor(Date.now() / 30_000).toString(16).padStart(16, '0'), 'hex').digest();
  return String((digest.readUInt32BE(digest[19] & 15) & 0x7fffffff) % 1e6).padStart(6, '0');
}

/** As YYYY-MM-DD. @param {number} days From today. */
export function today(days) {
  const date = new Date();
  date.setDate(date.getDate() + days);
  return date.toLocaleDateString('sv');
}

/** The one number in a text such as $1,299.00 or 1.299,00 €. @param {string} text */
export function numberIn(text) {
  const found = text.match(/\d+(?:[.,]\d+|[ \u00a0\u202f']\d{3}(?!\d))*/g) ?? [];
  if (found.length !== 1) throw new Error(`"${text}" does not hold one number.`);
  const [, whole, mark, tail] = found[0].match(/^(.*?)(?:([.,])(\d+))?$/) ?? [];
  const marksThousands = mark && (whole.includes(mark) || (tail.length === 3 && /^[1-9]\d{0,2}$/.test(whole)));
  const size = Number(`${whole.replace(/\D/g, '')}${mark ? `${marksThousands ? '' : '.'}${tail}` : ''}`);
  return /(^|\s)[-−–]\s?[^\w\s]?\s?\d/.test(text) || /^[^\w\s]-\d/.test(text) ? -size : size;
}

/** As numbers to the cent if both are, and otherwise as texts. @param {string} one @param {string} other */
export function same(one, other) {
  try {
    return Math.round(numberIn(one) * 100) === Math.round(numberIn(other) * 100);
  } catch {
    return one.replace(/\s/g, '').toLowerCase() === other.replace(/\s/g, '').toLowerCase();
  }
}

/** @param {string | string[]} choices @param {number} count */
const some = (choices, count) => Array.from({ length: count }, () => choices[randomInt(choices.length)]).join('');
const word = () => Array.from({ length: 3 }, () => some('bdfgklmnprstvz', 1) + some('aeiou', 1)).join('');
const name = () => word().replace(/^./, (first) => first.toUpperCase());

/** @type {Record<string, (length: number, mailDomain: string) => string>} */
const MAKERS = {
  uuid: () => randomUUID(),
  randomEmail: (_, mailDomain) => `${word()}.${some('0123456789abcdef', 12)}@${mailDomain}`,
  randomFirstName: name,
  randomLastName: name,
  randomCity: name,
  randomFullName: () => `${name()} ${name()}`,
  randomPhone: () => `20255501${some('0123456789', 2)}`,
  randomAddress: () => `${randomInt(1, 1000)} ${name()} Street`,
  randomZip: () => String(randomInt(10_000, 100_000)),
  randomWord: word,
  randomInt: () => String(randomInt(100, 10_000)),
  randomDate: () => today(7 * randomInt(1, 8) + 3 - new Date().getDay()),
  letters: (length) => some('abcdefghijklmnopqrstuvwxyz', length),
  digits: (length) => some('0123456789', length),
};

/** What one test has remembered and made up. Names are in any letter case. */
export class Values {
  /** @type {Record<string, string>} */ arguments = {};
  /** @type {Map<string, string>} */ known = new Map();

  /** @param {Defaults} defaults @param {string} mailDomain */
  constructor(defaults, mailDomain) {
    this.defaults = [defaults];
    this.mailDomain = mailDomain;
  }

  /** @param {Defaults} row */
  fallBackOn(row) {
    this.defaults.unshift(row);
  }

  /** The same values, as a reused test sees them. @param {Record<string, string>} given @returns {Values} */
  given(given) {
    return Object.assign(Object.create(this), { arguments: given });
  }

  /** @param {string} name @param {string} value */
  set(name, value) {
    this.known.set(name.toLowerCase(), value);
  }

  /** @param {string} name @returns {string} */
  get(name) {
    const entries = [...Object.entries(this.arguments), ...this.known, ...this.defaults.flatMap((all) => Object.entries(all))];
    const value = entries.find(([own]) => own.toLowerCase() === name.toLowerCase())?.[1];
    if (value === undefined) throw new Error(`${name} has no value.`);
    return typeof value === 'function' ? value(this) : value;
  }

  /** New on each run, and the same all through it. @param {string} kind */
  fresh(kind, nth = 1) {
    const [key, [, maker, length]] = [`$${kind}:${nth}`.toLowerCase(), kind.match(/^(\D+)(\d*)$/) ?? []];
    if (!this.known.has(key)) this.set(key, MAKERS[maker](Number(length), this.mailDomain));
    return this.get(key);
  }
}
