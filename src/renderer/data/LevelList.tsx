import { Checkbox, Radio, Table, Text, TextInput } from '@mantine/core';
import { IconArrowDown, IconArrowUp, IconGripVertical } from '@tabler/icons-react';
import { useState, type ReactElement } from 'react';
import { formatCount } from '../../common/wording.ts';
import { IconButton } from '../common/IconButton.tsx';

export interface Level {
  name: string;
  newName: string;
  count: number;
  isRanked: boolean;
}

interface Props {
  levels: Level[];
  isOrdered: boolean;
  /** By its present name. */
  reference: string | undefined;
  onChange(levels: Level[]): void;
  onReference(level: string): void;
}

/** A column's levels, to be put in order, renamed and merged. */
export function LevelList({ levels, isOrdered, reference, onChange, onReference }: Props): ReactElement {
  const [dragged, setDragged] = useState<string>();
  const move = (from: number, to: number): void =>
    onChange(levels.toSpliced(from, 1).toSpliced(to, 0, levels[from]));
  const edit = (index: number, change: Partial<Level>): void =>
    onChange(levels.with(index, { ...levels[index], ...change }));
  return (
    <div>
      <Table.ScrollContainer minWidth={0} maxHeight={250} type="native">
        <Table stickyHeader withRowBorders={false} verticalSpacing={2} horizontalSpacing={4} fz="sm">
          <Table.Thead fz="xs">
            <Table.Tr>
              <Table.Th colSpan={2}>{isOrdered ? 'Levels, lowest first' : 'Levels'}</Table.Th>
              <Table.Th ta="right">Rows</Table.Th>
              <Table.Th ta="center">Reference</Table.Th>
              {isOrdered && <Table.Th ta="center">Ranked</Table.Th>}
              <Table.Th ta="center">Order</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {levels.map(({ name, newName, count, isRanked }, index) => (
              <Table.Tr
                key={name}
                opacity={name === dragged ? 0.5 : undefined}
                onDragOver={(event) => {
                  const from = levels.findIndex((level) => level.name === dragged);
                  if (from < 0) return;
                  event.preventDefault();
                  if (from !== index) move(from, index);
                }}
              >
                <Table.Td
                  w={20}
                  draggable
                  title={`Drag ${name}`}
                  c="dimmed"
                  lh={0}
                  style={{ cursor: 'grab' }}
                  onDragStart={() => setDragged(name)}
                  onDragEnd={() => setDragged(undefined)}
                >
                  <IconGripVertical size={16} />
                </Table.Td>
                <Table.Td w="100%">
                  <TextInput
                    aria-label={`Name of the level ${name}`}
                    placeholder={name}
                    value={newName}
                    rightSectionWidth={newName === name ? 0 : 110}
                    rightSection={
                      newName !== name && (
                        <Text size="xs" c="dimmed" truncate w="100%" ta="right" pr={8}>
                          was {name}
                        </Text>
                      )
                    }
                    onChange={(event) => edit(index, { newName: event.currentTarget.value })}
                  />
                </Table.Td>
                <Table.Td ta="right" c="dimmed">
                  {formatCount(count)}
                </Table.Td>
                <Table.Td>
                  <Radio
                    size="xs"
                    w="fit-content"
                    mx="auto"
                    name="reference"
                    aria-label={`${name} is the reference`}
                    disabled={count === 0}
                    checked={name === reference}
                    onChange={() => onReference(name)}
                  />
                </Table.Td>
                {isOrdered && (
                  <Table.Td>
                    <Checkbox
                      w="fit-content"
                      mx="auto"
                      aria-label={`${name} has a rank`}
                      checked={isRanked}
                      onChange={() => edit(index, { isRanked: !isRanked })}
                    />
                  </Table.Td>
                )}
                <Table.Td style={{ whiteSpace: 'nowrap' }} lh={0}>
                  <IconButton
                    label={`Move ${name} up`}
                    icon={IconArrowUp}
                    disabled={index === 0}
                    onClick={() => move(index, index - 1)}
                  />
                  <IconButton
                    label={`Move ${name} down`}
                    icon={IconArrowDown}
                    disabled={index === levels.length - 1}
                    onClick={() => move(index, index + 1)}
                  />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Table.ScrollContainer>
      <Text size="xs" c="dimmed" mt={4}>
        To merge levels, give them the same name. The others are compared with the reference.
      </Text>
    </div>
  );
}
