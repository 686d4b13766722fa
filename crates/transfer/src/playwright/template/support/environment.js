// An export writes its own in this one's place.
/** @type {import('./values.js').Defaults} */
export const variables = {};
export const mailDomain = 'example.com';
