import { SimpleGrid } from '@mantine/core';
import type { ReactElement } from 'react';
import { chosenFor } from '../../study/lookup.ts';
import type { VariableChoices } from '../../formats/choices.ts';
import { changed, splitList, type Choosing } from './choosing.ts';
import { TypedInput } from './fields.tsx';

/** One column's label, order of levels and missing-value codes. What was detected shows as the placeholder. */
export function VariableDetails({
  name,
  survey,
  choices,
  choose,
}: Choosing & { name: string }): ReactElement {
  const chosen = chosenFor(choices.variables, name);
  const attribute = survey.attributes.find((candidate) => candidate.name === name);
  const change = (fields: VariableChoices): void =>
    choose({ variables: changed(choices.variables, { [name]: changed(chosen, fields) }) });
  return (
    <SimpleGrid cols={3} spacing="xs" role="group" aria-label={`Details of ${name}`}>
      <TypedInput
        label="Label"
        placeholder={attribute?.label ?? name}
        value={chosen?.label ?? ''}
        onCommit={(label) => change({ label: label || undefined })}
      />
      <TypedInput
        label="Levels, lowest first"
        placeholder={attribute?.levels?.join('; ') ?? 'Such as Low; Medium; High'}
        value={chosen?.levels?.join('; ') ?? ''}
        onCommit={(text) => change({ levels: splitList(text, ';') })}
      />
      <TypedInput
        label="Codes for a missing value"
        placeholder="Such as -99; 888, or NA for none"
        value={chosen?.missing?.join('; ') ?? ''}
        onCommit={(text) => change({ missing: splitList(text, ';') })}
      />
    </SimpleGrid>
  );
}
