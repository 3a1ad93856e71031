/** A folder of `src/` imports only from the rows below its own. */
const ROWS = [
  ['cli/'],
  ['app\\.ts', 'index\\.ts'],
  ['open-catalog\\.ts'],
  ['http/', 'backups/', 'doctor/'],
  ['chat/'],
  ['agents/'],
  ['bundles/', 'mcp/'],
  ['tools/'],
  ['internet/'],
  ['uploads/'],
  ['generation/'],
  ['classes/'],
  ['assets/'],
  ['imports/'],
  ['exports/'],
  ['proposals/'],
  ['results/'],
  ['catalog/', 'usage/'],
  ['models/', 'sheets/', 'files/', 'templates/', 'access/'],
  ['db/', 'monitoring/'],
  ['config/'],
  ['protocol/'],
];

const layers = ROWS.flatMap((row, index) =>
  row.map((folder) => ({
    name: 'imports-point-down',
    severity: 'error',
    from: { path: `^src/${folder}` },
    to: { path: '^(src|web)/', pathNot: `^src/(${[folder, ...ROWS.slice(index + 1).flat()].join('|')})` },
  })),
);

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    ...layers,
    rule('no-cycles', {}, { circular: true }),
    rule('web-imports-only-the-protocol', { path: '^web/' }, { path: '^(src|demo)/', pathNot: '^src/protocol/' }),
    rule('only-the-app-imports-the-demo', { path: '^src/', pathNot: '^src/app\\.ts' }, { path: '^demo/' }),
    rule(
      'only-the-app-picks-a-catalogue',
      { path: '^src/', pathNot: '^src/(open-catalog\\.ts|catalog/embedded/)' },
      { path: '^src/catalog/embedded/' },
    ),
    rule(
      'the-server-needs-no-development-package',
      { path: '^(src|demo)/' },
      { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'], pathNot: '@types/' },
    ),
  ],
  options: {
    exclude: { path: '\\.(test|suite)\\.ts$' },
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
