/** The options that keep an analysis within one group. */
import { Option } from 'commander';
import { CELLS, CLUSTERING_PARAMETERS } from '../analysis/analyses/cells/definition.ts';
import type { Definition } from '../analysis/base/analysis.ts';
import type { Scale } from '../study/dataset.ts';
import { refuse } from '../common/errors.ts';
import type { GroupDefinition } from '../study/groups/group.ts';
import { indexOfName } from '../study/lookup.ts';
import { listOf } from '../common/wording.ts';
import type { ProjectView } from '../engine/view.ts';
import { flagOf, parameterOptions, parameterValues } from './parameter-options.ts';
import { note, type Call } from './terminal.ts';

export interface WithinOptions {
  within?: string;
  cluster?: string;
  dataType?: string;
  scale?: Scale;
}

const CLUSTERING = { names: CELLS.parameters.names, ...CLUSTERING_PARAMETERS };

/** The clustering's own flags mean its own clusters, so it cannot keep within one of those. */
function takesCluster({ id, groups, entitlement }: Definition): boolean {
  return Boolean(groups.within) && entitlement === 'single-cell' && id !== CELLS.id;
}

export function withinOptions(definition: Definition): Option[] {
  if (!definition.groups.within) return [];
  const within = new Option(
    '--within <group>',
    'only the members of a group saved in the workspace, or of COLUMN=VALUE',
  );
  if (!takesCluster(definition)) return [within];
  const cluster = new Option(
    '--cluster <cluster>',
    'only the cells of this cluster, by number or name, as “stars cells” finds it among all cells with the same options',
  );
  return [
    within,
    ...[cluster.conflicts('within'), ...parameterOptions(CLUSTERING)].map((option) =>
      option.helpGroup('Within a cluster:'),
    ),
  ];
}

async function groupNamed(call: Call, project: ProjectView, wanted: string): Promise<GroupDefinition> {
  const { groups } = project.configuration;
  const names = groups.map(({ name }) => name);
  const saved = indexOfName(names, wanted);
  if (saved >= 0) return groups[saved];
  const [, column, level] =
    /^([^=]+)=(.+)$/s.exec(wanted) ??
    refuse(
      `The project has no group “${wanted}”${names.length > 0 ? `; it has ${listOf(names, 20)}` : ''}. For a value of a metadata column, write --within COLUMN=VALUE.`,
    );
  return (await call('groups.fromColumn', { column: column.trim(), levels: [level.trim()] }))[0];
}

export async function chooseWithin(
  call: Call,
  definition: Definition,
  project: ProjectView,
  options: WithinOptions,
): Promise<GroupDefinition | undefined> {
  const { within, cluster, dataType, scale } = options;
  const parameters = takesCluster(definition) ? parameterValues(CLUSTERING, { ...options }) : {};
  if (cluster === undefined) {
    const stray = Object.keys(parameters).at(0);
    if (stray) refuse(`${flagOf(stray)} is about clusters. Say which to keep within with --cluster.`);
    return within === undefined ? undefined : groupNamed(call, project, within);
  }
  const request = { analysis: CELLS.id, dataType, scale, groups: [], parameters, preview: true };
  const resultId = await call('analysis.run', request);
  note((await call('result.outline', { resultId })).summary);
  return call('clusters.group', { resultId, cluster });
}
