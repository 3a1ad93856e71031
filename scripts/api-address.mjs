/** What the development server passes on to Steward. Vite must keep the modules of `web/api/`, which it serves below `/api` too. */
export const API_ADDRESS = /^\/api\/(?![\w-]+\.tsx?(\?|$))/;
