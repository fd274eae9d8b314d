const PURE = ['common', 'study', 'analysis'];

/** What each layer may import, besides itself. */
const LAYERS = {
  common: [],
  study: ['common'],
  'analysis/stats': ['common', 'study'],
  'analysis/results': ['common', 'study', 'analysis/stats'],
  'analysis/base': ['common', 'study', 'analysis/(stats|results)'],
  'analysis/prepare': ['common', 'study', 'analysis/(stats|results|base)'],
  'analysis/shared': ['common', 'study', 'analysis/(stats|results|base|prepare)'],
  'analysis/analyses': PURE,
  containers: ['common', 'study'],
  formats: [...PURE, 'containers'],
  figures: PURE,
  licensing: [...PURE, 'portal/contract'],
  workspace: [...PURE, 'formats'],
  engine: [...PURE, 'formats', 'figures', 'licensing', 'portal/contract', 'workspace'],
  cli: [...PURE, 'engine', 'licensing'],
  main: [...PURE, 'engine', 'licensing'],
  ui: [],
  renderer: [...PURE, 'figures', 'licensing', 'portal/contract', 'portal/web/account-panel', 'ui'],
  'portal/contract': ['licensing'],
  'portal/web': [...PURE, 'containers', 'licensing', 'portal/contract', 'ui'],
  'portal/api': [...PURE, 'licensing', 'portal/contract'],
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
      to: { path: '^src/analysis/analyses/', dependencyTypesNot: ['type-only'] },
    },
    {
      name: 'no-circles-between-shared-folders',
      severity: 'error',
      scope: 'folder',
      from: { path: '^src/analysis/(shared|analyses)/[^/]+$' },
      to: { circular: true },
    },
    {
      // ALL is put together from the parts of the others.
      name: 'an-analysis-uses-only-the-run-or-definition-of-another',
      severity: 'error',
      from: { path: '^src/analysis/analyses/([^/]+)/', pathNot: '^src/analysis/analyses/all/' },
      to: {
        path: '^src/analysis/analyses/',
        pathNot: '^src/analysis/analyses/$1/|/(run|definition)\\.ts$',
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
      from: { path: '^src/(common|study|containers|analysis|figures|renderer|portal/contract)/' },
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
