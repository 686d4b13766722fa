// An export writes its own in this one's place.
export const variables = {};
export const mailDomain = 'example.com';
