import { Answer, empty } from '../answers.ts';
import { PUBLIC, route } from '../router.ts';

const SECOND_STEP = { twoFactorRequired: true, twoFactorStep: 'verify', digits: 6 };

export const accountRoutes = [
  route('POST /login', PUBLIC, ({ pim, body }) => {
    const { user, cookie } = pim.sessions.logIn(pim.users, body, pim.sessionRequests);
    return new Answer(200, user.twoFactor ? SECOND_STEP : '', { 'set-cookie': cookie });
  }),
  route('POST /login/2fa', PUBLIC, () => new Answer(401, { error: 'The code is wrong.' })),
  route('GET /session', PUBLIC, ({ pim, headers }) => {
    const user = pim.sessions.find(headers)?.user;
    return user?.twoFactor ? { authenticated: false, ...SECOND_STEP } : { authenticated: Boolean(user) };
  }),
  route('POST /logout', PUBLIC, ({ pim, headers }) => {
    pim.sessions.logOut(headers);
    return empty();
  }),
  route('GET /user/current-user-information', null, ({ pim, user }) => ({
    id: user.id,
    username: user.username,
    email: null,
    firstname: null,
    lastname: null,
    isAdmin: user.admin,
    permissions: user.admin ? [] : user.permissions,
    classes: [],
    docTypes: [],
    language: 'en',
    contentLanguages: pim.languages,
  })),
  route('GET /settings', null, ({ pim }) => ({
    validLanguages: pim.languages,
    requiredLanguages: pim.requiredLanguages,
    fallbackLanguages: Object.fromEntries(
      pim.languages.map((language) => [language, pim.fallbackLanguages[language] ?? '']),
    ),
    defaultLanguage: pim.languages[0],
    timezone: 'UTC',
    platform_version: '2026.1',
    version: 'v2026.1.0',
    environment: 'prod',
  })),
  route('GET /settings/active-bundles', null, ({ pim }) => ({
    bundles: ['PimcoreStudioBackendBundle', ...(pim.personalization ? ['PimcorePersonalizationBundle'] : [])].map(
      (name) => ({ name }),
    ),
  })),
];
