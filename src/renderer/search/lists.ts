import { plural } from '../../common/wording.ts';
import { configure } from '../bridge/changes.ts';
import { askText } from '../common/ask.tsx';
import { goTo } from '../shell/navigation.ts';
import { currentWords } from '../bridge/words.ts';

export function askToSaveList(symbols: string[]): void {
  askText({
    title: `Save ${plural(symbols.length, currentWords()('symbol'))} as a list`,
    label: 'Name',
    action: 'Save',
    onSubmit: (name) => configure(({ lists }) => ({ lists: [...lists, { name, symbols }] }), 'save list'),
  });
}

export async function displaySymbols(symbols: readonly string[], type?: string): Promise<void> {
  await configure(
    ({ options }) => ({
      search: symbols.join(', '),
      ...(type && { options: { ...options, chart: { ...options.chart, type } } }),
    }),
    'search',
  );
  goTo('display');
}
