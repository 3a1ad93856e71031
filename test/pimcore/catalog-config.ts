/** The setting `catalog` for a stand-in. It imports nothing of Vitest, so that Chromium tests can use it too. */
export function catalogConfig({ url, username, password }, more = {}) {
  return { type: 'pimcore', url, username, password, ...more };
}

/** The suites that run on both catalogues are running on the stand-in. */
export const IS_REMOTE = process.env.TEST_CATALOG === 'pimcore';
