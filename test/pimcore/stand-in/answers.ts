/** An answer other than 200 with JSON. Routes return it or throw it. */
export class Answer {
  constructor(status, body = '', headers = {}) {
    const isRaw = typeof body === 'string' || Buffer.isBuffer(body);
    this.status = status;
    this.body = isRaw ? body : phpJson(body);
    this.headers = { 'content-type': isRaw ? 'text/html; charset=UTF-8' : 'application/json', ...headers };
  }
}

/** PHP cannot tell an empty map from an empty list. */
const phpJson = (value) => JSON.stringify(value, (_, part) => (isMap(part) && isBare(part) ? [] : part));

function isBare(map) {
  for (const _ in map) return false;
  return true;
}

export const isMap = (value) => typeof value === 'object' && value !== null && !Array.isArray(value);

export const empty = () => new Answer(200);
export const list = (items) => ({ totalItems: items.length, items });

export const apiError = (status, message, errorKey = 'error_something_generic_went_wrong') =>
  new Answer(status, { message, errorKey });
export const notFound = (what, id) => apiError(404, `There is no ${what} ${id}`, 'error_element_not_found');
export const forbidden = (right) => apiError(403, `The ${right} permission is missing`);
export const badArgument = (message) => apiError(422, message, 'error_invalid_argument');
export const invalid = (message) => apiError(422, message, 'error_element_validation_failed');
export const taken = (path) => apiError(409, `The path ${path} is taken`, 'error_element_exists');
export const searchFailed = (cause) => apiError(500, `The search failed: ${cause}`);

export const htmlPage = (status) =>
  new Answer(status, `<!DOCTYPE html>\n<html><head><title>Error</title></head><body><h1>${status}</h1></body></html>`);
export const bareString = (status, text) =>
  new Answer(status, JSON.stringify(text), { 'content-type': 'application/json' });

/** Refuses a request unless each named property passed its check. */
export function validate(checks) {
  const violations = Object.keys(checks)
    .filter((propertyPath) => !checks[propertyPath])
    .map((propertyPath) => ({ propertyPath, message: 'This value is missing or of the wrong type.' }));
  if (violations.length > 0) throw new Answer(422, { message: 'The request is not valid', violations });
}
