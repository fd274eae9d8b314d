import { Anchor, Button, Menu, Popover, Text } from '@mantine/core';
import { IconChevronDown, IconSearch } from '@tabler/icons-react';
import type { ReactElement } from 'react';
import { formatCount, listOf, plural } from '../../common/wording.ts';
import { call } from '../bridge/call.ts';
import { configure } from '../bridge/changes.ts';
import { useEngine } from '../bridge/queries.ts';
import { useProject } from '../bridge/view.ts';
import { attempt } from '../common/notify.ts';
import { FoundInTypes } from '../multi-data/FoundInTypes.tsx';
import { useNavigation } from '../shell/navigation.ts';
import { useDataType } from '../shell/use-data-type.ts';
import { DeleteListItems } from './DeleteListItems.tsx';
import { askToSaveList, displaySymbols } from './lists.ts';
import { SearchField } from './SearchField.tsx';
import { useWords } from '../bridge/words.ts';

export const SEARCH_FIELD_ID = 'symbol-search';

export function SearchBar(): ReactElement {
  const words = useWords();
  const { configuration, datasets } = useProject();
  const { search, lists } = configuration;
  const hasTypes = datasets.length > 1;
  const hasSearch = search.trim() !== '';
  const dataType = useDataType();
  const { data: found } = useEngine(
    'symbols.search',
    { dataType, query: search, most: 0 },
    { keepPrevious: true },
  );
  const { data: inTypes } = useEngine(
    'symbols.searchTypes',
    { query: search },
    { enabled: hasTypes, keepPrevious: true },
  );
  const { notFound = [] } = (hasTypes ? inTypes : found) ?? {};
  const saveList = async (): Promise<void> =>
    askToSaveList((await call('symbols.search', { dataType, query: search })).symbols);
  const bar = (
    <div className="bar" role="search" style={{ height: 50 }}>
      <SearchField
        id={SEARCH_FIELD_ID}
        flex={1}
        aria-label={words('Search symbols')}
        placeholder={words('Symbols separated by commas. Use * as a wildcard, or paste a column.')}
        leftSection={<IconSearch size={15} />}
        dataType={dataType}
        onPickType={hasTypes ? (picked) => useNavigation.setState({ dataType: picked }) : undefined}
        value={search}
        onChange={(query) => attempt(configure(() => ({ search: query }), 'search', true))}
      />
      <Text size="xs" c="dimmed" flex="none" role="status">
        {found && hasSearch && !hasTypes && `${formatCount(found.count)} found`}
      </Text>
      {notFound.length > 0 && (
        <Popover width={340} position="bottom-end">
          <Popover.Target>
            <Anchor
              component="button"
              size="xs"
              flex="none"
              c="var(--mantine-color-error)"
              underline="always"
            >
              {formatCount(notFound.length)} not found
            </Anchor>
          </Popover.Target>
          <Popover.Dropdown mah={300} style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
            <Text size="sm">{listOf(notFound, 2000)}</Text>
          </Popover.Dropdown>
        </Popover>
      )}
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" flex="none" rightSection={<IconChevronDown size={14} />}>
            Lists
          </Button>
        </Menu.Target>
        <Menu.Dropdown maw={360} mah="70vh" style={{ overflowY: 'auto', overflowWrap: 'anywhere' }}>
          {lists.map(({ name, symbols }) => (
            <Menu.Item key={name} onClick={() => attempt(displaySymbols(symbols))}>
              {name} ({plural(symbols.length, words('symbol'))})
            </Menu.Item>
          ))}
          {lists.length > 0 && <Menu.Divider />}
          <Menu.Item disabled={!found?.count} onClick={() => attempt(saveList())}>
            Save what was found as a list…
          </Menu.Item>
          <DeleteListItems />
        </Menu.Dropdown>
      </Menu>
    </div>
  );
  return (
    <>
      {bar}
      {hasTypes && hasSearch && inTypes && <FoundInTypes query={search} types={inTypes.types} />}
    </>
  );
}
