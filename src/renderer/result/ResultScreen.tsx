import { Splitter, Tabs } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useEffect, useState, type ReactElement, type ReactNode } from 'react';
import { useDefinition } from '../bridge/lookups.ts';
import { Boundary } from '../common/Boundary.tsx';
import { NOTHING_SELECTED, type Selection } from '../table/selection.ts';
import type { Action } from '../../study/questions.ts';
import { FigureArea, symbolFigureId } from './FigureArea.tsx';
import { MethodsText } from './MethodsText.tsx';
import { Approach } from './Approach.tsx';
import { Notes } from './Notes.tsx';
import { ResultHeader } from './ResultHeader.tsx';
import { shown, type ShownResult } from './shown-result.ts';
import { StyleEditor } from './StyleEditor.tsx';
import { TableArea } from './TableArea.tsx';

interface Props {
  result?: ShownResult;
  /** The options have changed, and the result on screen is about to be replaced. */
  isRunning: boolean;
  firstSelection?: Selection;
  top?: ReactNode;
  options: ReactNode;
  /** An analysis's own actions, above the figure. `show` clears the selection, and chooses a figure and a table. */
  tools?: (selection: Selection, show: (figureId: string, tableId?: string) => void) => ReactNode;
  onChoose(action: Action): void;
  /** Shown while there is no result. */
  children: ReactNode;
}

/** A delayed CSS transition would paint the whole result twice more, even for a run that ends before the delay. */
const DIM_AFTER_MS = 500;
const DIMMED = { opacity: 0.45, transition: 'opacity 0.15s' };

/** The figure above its table, linked both ways, with the options beside them. */
export function ResultScreen({
  result,
  isRunning,
  firstSelection,
  top,
  options,
  tools,
  onChoose,
  children,
}: Props): ReactElement {
  const [chosenFigure, setChosenFigure] = useState<string>();
  const [chosenTable, setChosenTable] = useState<string>();
  const [selection, setSelection] = useState<Selection>(firstSelection ?? NOTHING_SELECTED);
  const [isSlow] = useDebouncedValue(isRunning, DIM_AFTER_MS);
  const figures = result?.outline.figures ?? [];
  const figureId = (figures.find(({ id }) => id === chosenFigure) ?? figures.at(0))?.id;
  const symbolFigure = result && symbolFigureId(result, selection);
  const figureShare = useDefinition(result?.entry?.analysis)?.leadsWithTable ? 35 : 60;
  function select(chosen: Selection): void {
    setSelection(chosen);
    // What is selected in the figure is listed, in another table if this one has no such rows.
    const tables = result?.outline.tables ?? [];
    const table = tables.find(({ id }) => id === chosenTable) ?? tables.at(0);
    if (chosen.names.length > 0 && chosen.from !== 'table' && table?.rowsAre !== chosen.kind)
      setChosenTable(tables.find(({ rowsAre }) => rowsAre === chosen.kind)?.id ?? chosenTable);
  }
  const linked = { selection, onSelect: select };
  const tableChoice = { chosen: chosenTable, onChoose: setChosenTable };
  function show(figure: string, table = chosenTable): void {
    setSelection(NOTHING_SELECTED);
    setChosenFigure(figure);
    setChosenTable(table);
  }

  useEffect(() => {
    shown.result = isRunning ? undefined : result;
    return () => void (shown.result = undefined);
  }, [result, isRunning]);

  return (
    <>
      <div className="fill">
        {top}
        {result ? (
          <section
            className="fill"
            aria-label="Result"
            aria-busy={isRunning}
            style={isRunning && isSlow ? DIMMED : undefined}
          >
            <ResultHeader result={result} selection={selection} isRunning={isRunning} />
            <Approach approach={result.outline.approach} onChoose={onChoose} />
            <Notes result={result} onChoose={onChoose} />
            {tools?.(selection, show)}
            {figures.length > 0 || result.outline.plotsSymbols ? (
              <Splitter
                key={figureShare}
                orientation="vertical"
                className="fill"
                lineSize={1}
                handleColor="var(--stars-border)"
                getHandleProps={() => ({ 'aria-label': 'Divider between figure and table' })}
              >
                <Splitter.Pane defaultSize={figureShare} min={15} className="fill" h="auto">
                  <Boundary>
                    <FigureArea
                      result={result}
                      figureId={figureId}
                      onChoose={setChosenFigure}
                      onAction={onChoose}
                      {...linked}
                    />
                  </Boundary>
                </Splitter.Pane>
                <Splitter.Pane defaultSize={100 - figureShare} min={8} className="fill" h="auto">
                  <TableArea result={result} {...tableChoice} {...linked} />
                </Splitter.Pane>
              </Splitter>
            ) : (
              <TableArea result={result} {...tableChoice} {...linked} />
            )}
          </section>
        ) : (
          children
        )}
      </div>
      <Tabs defaultValue="options" keepMounted={false} className="side right">
        <Tabs.List grow>
          <Tabs.Tab value="options">Options</Tabs.Tab>
          <Tabs.Tab value="figure">Figure</Tabs.Tab>
          <Tabs.Tab value="methods">Methods</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="options">{options}</Tabs.Panel>
        <Tabs.Panel value="figure">
          <StyleEditor
            result={result}
            figureId={figureId}
            symbolFigureId={symbolFigure}
            selection={selection}
          />
        </Tabs.Panel>
        <Tabs.Panel value="methods">
          <MethodsText result={result} figureId={figureId} />
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
