/** The setting `catalog` for a stand-in. It imports nothing of Vitest, so that Chromium tests can use it too. */
export function catalogConfig({ url, username, password }, more = {}) {
  return { type: 'pimcore', url, username, password, ...more };
}
