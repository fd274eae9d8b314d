interface Option {
  value: string;
  label: string;
}

/** A value that is no longer offered must still be seen, as it is what the engine refuses. */
export function withChosen(options: readonly Option[], value: string): readonly Option[] {
  return options.some((option) => option.value === value) ? options : [...options, { value, label: value }];
}
