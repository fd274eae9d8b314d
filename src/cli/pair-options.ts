import { InvalidArgumentError, type Option } from 'commander';

/** NAME=VALUE, repeatable. Split at the last "=", since a column's name may hold one. */
export function pairs(option: Option, allowed?: readonly string[], bareName?: string): Option {
  return option.argParser((text, earlier: Record<string, string> = {}) => {
    const at = text.lastIndexOf('=');
    const [name, value] = [at < 0 ? bareName : text.slice(0, at), text.slice(at + 1)];
    if (!name)
      throw new InvalidArgumentError(`Write it as ${/<(.*)>/.exec(option.flags)?.[1].toUpperCase()}.`);
    if (allowed?.includes(value) === false)
      throw new InvalidArgumentError(`After "=" comes one of ${allowed.join(', ')}.`);
    return { ...earlier, [name]: value };
  });
}
