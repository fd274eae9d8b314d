import { Button } from '@mantine/core';
import { IconChartBar } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import type { Definition } from '../../analysis/base/analysis.ts';
import type { GroupDefinition } from '../../study/groups/group.ts';
import { isShown, type ParameterValues } from '../../analysis/base/parameters.ts';
import { configure } from '../bridge/changes.ts';
import { useDefinition, type Outline } from '../bridge/lookups.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { Guidance } from '../common/Guidance.tsx';
import { attempt } from '../common/notify.ts';
import { separateGroups } from '../groups/overlaps.ts';
import { visibleParameters } from '../options/choices.ts';
import { OptionsForm, type Choices } from '../options/OptionsForm.tsx';
import { ResultScreen } from '../result/ResultScreen.tsx';
import { useLiveResult } from '../result/use-live-result.tsx';
import { displaySymbols } from '../search/lists.ts';
import { SearchBar } from '../search/SearchBar.tsx';
import { useDataType } from '../shell/use-data-type.ts';
import { useWords } from '../bridge/words.ts';

const CHART = 'chart';

function setOptions(parameters: ParameterValues): void {
  attempt(
    configure(
      ({ options }) => ({ options: { ...options, [CHART]: { ...options[CHART], ...parameters } } }),
      'change chart',
    ),
  );
}

/** Changes only the groups in which `chosen` differs from what was shown. */
function chooseGroups(shown: GroupDefinition[], chosen: GroupDefinition[]): void {
  const [before, after] = [shown, chosen].map((groups) => groups.map(({ id }) => id));
  const isOn = (id: string, now: string[]): boolean =>
    (before.includes(id) === after.includes(id) ? now : after).includes(id);
  attempt(
    configure(
      ({ groups, displayedGroups }) => ({
        displayedGroups: groups.map(({ id }) => id).filter((id) => isOn(id, displayedGroups ?? before)),
      }),
      'choose groups',
    ),
  );
}

/** The automatic type offers the options of every type that it might pick. Once it has picked, the others go. */
function idleOptions({ parameters }: Definition, values: ParameterValues, outline?: Outline): string[] {
  if (values.type !== 'auto') return [];
  const type = outline?.figures[0]?.kind === 'heat-map' ? 'heat-map' : 'column';
  return Object.keys(parameters).filter((key) => !isShown(key, parameters, { ...values, type }));
}

function NoSearch({ dataType }: { dataType: string }): ReactElement {
  const words = useWords();
  const { data = [] } = useEngine('symbols.suggest', { dataType, text: '' });
  return (
    <Guidance
      icon={IconChartBar}
      title={words('Search for the symbols to chart')}
      text="Type a few names above, or paste a list. Up to four are drawn one by one, and more as a heat map."
    >
      {data.slice(0, 3).map((symbol) => (
        <Button key={symbol} variant="default" maw={200} onClick={() => attempt(displaySymbols([symbol]))}>
          {symbol}
        </Button>
      ))}
    </Guidance>
  );
}

/** The chart follows the search and options as they change. */
function LiveChart({ definition }: { definition: Definition }): ReactElement {
  const project = useProject();
  const dataType = useDataType();
  const { search, options, displayedGroups } = project.configuration;
  const groups = displayedGroups
    ? project.configuration.groups.filter(({ id }) => displayedGroups.includes(id))
    : separateGroups(project);
  const choices = { dataType, groups, parameters: { ...options[CHART], symbols: search } };
  const request = {
    ...choices,
    analysis: CHART,
    parameters: visibleParameters(definition, choices.parameters, groups),
  };
  function change({ groups: chosen, parameters }: Partial<Choices>): void {
    if (chosen) chooseGroups(groups, chosen);
    if (parameters) setOptions(parameters);
  }
  const hasSearch = search.trim() !== '';
  const { standIn, ...live } = useLiveResult(request, hasSearch, setOptions);

  return (
    <ResultScreen
      top={<SearchBar />}
      {...live}
      options={
        <OptionsForm
          definition={definition}
          choices={choices}
          without={['symbols', ...idleOptions(definition, request.parameters, live.result?.outline)]}
          onChange={change}
        />
      }
    >
      {hasSearch ? standIn : <NoSearch dataType={dataType} />}
    </ResultScreen>
  );
}

export function DisplaySection(): ReactElement | null {
  const definition = useDefinition(CHART);
  return definition ? <LiveChart definition={definition} /> : null;
}
