import { Text } from '@mantine/core';
import { useEffect, type ReactElement } from 'react';
import { toReport } from '../../common/errors.ts';
import { currentGroups } from '../../study/groups/current.ts';
import { useDefinitions } from '../bridge/lookups.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { ClusterTools } from '../cells/ClusterTools.tsx';
import { attempt } from '../common/notify.ts';
import { Working } from '../common/Working.tsx';
import { OptionsForm } from '../options/OptionsForm.tsx';
import { ResultScreen } from '../result/ResultScreen.tsx';
import type { Action } from '../../study/questions.ts';
import { carryOut } from '../result/carry-out.ts';
import { Catalogue } from '../finding/Catalogue.tsx';
import { OtherDataType } from './OtherDataType.tsx';
import { Refusal } from './Refusal.tsx';
import { runDraft, showLatestResult, useAnalysis, type Draft } from './session.ts';

export function AnalysisSection(): ReactElement | null {
  const { results, configuration } = useProject();
  const definitions = useDefinitions();
  const { resultId, draft, problem, selection } = useAnalysis();
  const entry = results.find(({ id }) => id === resultId);
  const { data: outline, error } = useEngine(
    'result.outline',
    { resultId: resultId ?? '' },
    // A draft's run brings the outline with it.
    { enabled: entry !== undefined && !draft },
  );

  const isGone = resultId !== null && !entry && !draft;
  useEffect(() => {
    if (isGone) showLatestResult();
  }, [isGone]);

  // A draft that was refused for want of groups gets another try when they change.
  useEffect(() => {
    const { draft: refused, problem: why } = useAnalysis.getState();
    if (refused && why && why.code !== 'cancelled') attempt(runDraft(refused));
  }, [configuration.groups]);

  if (!definitions || isGone) return null;
  if (!entry && !draft) return <Catalogue definitions={definitions} />;

  const definition = definitions.find(({ id }) => id === outline?.request.analysis);
  const shown: Draft | undefined =
    draft ??
    (outline && definition && { ...outline.request, dataType: outline.request.dataType ?? '', definition });

  function change({ parameters, ...rest }: Partial<Draft>): void {
    const base = useAnalysis.getState().draft ?? shown;
    if (!base) return;
    // Leaving shared samples out was agreed to for those groups, not for others.
    const dropShared = rest.groups ? undefined : base.dropShared;
    attempt(runDraft({ ...base, dropShared, ...rest, parameters: { ...base.parameters, ...parameters } }));
  }

  const choose = (action: Action): void => attempt(carryOut(action, shown?.dataType ?? '').then(change));

  const refusal = problem ?? (!draft && error ? toReport(error) : null);
  const result = entry && outline && !refusal ? { id: entry.id, outline, entry } : undefined;
  return (
    <ResultScreen
      key={shown?.definition.id}
      result={result}
      firstSelection={selection}
      isRunning={draft !== null}
      top={shown && <OtherDataType shown={shown} />}
      onChoose={choose}
      tools={(selected, show) =>
        result?.outline.request.analysis === 'cells' && (
          <ClusterTools
            result={result}
            selection={selected}
            isRunning={draft !== null}
            onChange={change}
            onShow={show}
          />
        )
      }
      options={
        shown && (
          <>
            <Text size="sm" fw={600} px={12} pt={10} title={shown.definition.description}>
              {shown.definition.name}
            </Text>
            <OptionsForm
              definition={shown.definition}
              choices={{ ...shown, groups: currentGroups(shown.groups, configuration.groups) }}
              resolved={draft ? undefined : result?.outline.resolved}
              without={[
                ...(result && shown.definition.id === 'cells' ? ['names'] : []),
                ...(result?.outline.isOneTest ? ['correct'] : []),
              ]}
              onChange={change}
            />
          </>
        )
      }
    >
      {refusal ? <Refusal problem={refusal} onRetry={() => change({})} onChoose={choose} /> : <Working />}
    </ResultScreen>
  );
}
