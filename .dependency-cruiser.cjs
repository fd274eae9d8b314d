/** What each layer may import, besides itself. */
const LAYERS = {
  analysis: [],
  formats: ['analysis'],
  figures: ['analysis'],
  licensing: ['analysis', 'portal/contract'],
  workspace: ['analysis', 'formats'],
  engine: ['analysis', 'formats', 'figures', 'licensing', 'portal/contract', 'workspace'],
  cli: ['analysis', 'engine', 'licensing'],
  main: ['analysis', 'engine', 'licensing'],
  ui: [],
  renderer: ['analysis', 'figures', 'licensing', 'portal/contract', 'portal/web/account-panel', 'ui'],
  'portal/contract': ['licensing'],
  'portal/web': ['analysis', 'licensing', 'portal/contract', 'ui'],
  'portal/api': ['analysis', 'licensing', 'portal/contract'],
};

module.exports = {
  forbidden: [
    ...Object.entries(LAYERS).map(([layer, lower]) => ({
      name: `${layer}-imports-lower-layers`,
      severity: 'error',
      from: { path: `^src/${layer}/` },
      to: {
        path: '^src/',
        pathNot: `^src/(${[layer, ...lower].join('|')})/`,
        // The engine's clients may also name the types of what it sends them, from any layer.
        ...(['renderer', 'cli', 'main'].includes(layer) ? { dependencyTypesNot: ['type-only'] } : {}),
      },
    })),
    {
      name: 'renderer-never-runs-an-analysis',
      severity: 'error',
      from: { path: '^src/(renderer|figures)/' },
      to: { path: '^src/analysis/(analyses/|run-analysis)', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'shared-code-needs-no-analysis',
      severity: 'error',
      from: { path: '^src/analysis/', pathNot: '^src/analysis/(analyses/|run-analysis)' },
      to: { path: '^src/analysis/analyses/' },
    },
    {
      // ALL is put together from the parts of the others.
      name: 'an-analysis-uses-only-the-index-or-definition-of-another',
      severity: 'error',
      from: { path: '^src/analysis/analyses/([^/]+)/', pathNot: '^src/analysis/analyses/all/' },
      to: {
        path: '^src/analysis/analyses/',
        pathNot: '^src/analysis/analyses/$1/|/(index|definition)\\.ts$',
      },
    },
    {
      name: 'signing-code-stays-on-the-server',
      severity: 'error',
      from: { path: '^src/', pathNot: '^src/portal/api/' },
      to: { path: '^src/portal/api/' },
    },
    {
      name: 'account-panel-needs-no-router-or-website',
      severity: 'error',
      from: { path: '^src/portal/web/(account-panel|common)/' },
      to: { path: 'node_modules/react-router/|^src/portal/web/(?!account-panel/|common/)' },
    },
    {
      name: 'only-main-imports-electron',
      severity: 'error',
      from: { pathNot: '^src/main/' },
      to: { path: 'node_modules/electron/' },
    },
    {
      name: 'pure-layers-do-no-io',
      severity: 'error',
      from: { path: '^src/(analysis|figures|renderer|portal/contract)/' },
      to: { dependencyTypes: ['core'] },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: { doNotFollow: { path: 'node_modules' }, tsPreCompilationDeps: true },
};
