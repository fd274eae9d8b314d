import { InvalidArgumentError, Option, type Command } from 'commander';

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

/** Lets an option that takes one value take NAME=VALUE as well. Those are gathered under `key`. */
export function alsoInPairs(command: Command, flag: string, key: string): void {
  const option = command.options.find(({ long }) => long === flag);
  if (!option) return;
  const { parseArg: parsePlain, argChoices } = option;
  const gather = pairs(new Option(`${flag} <name=value>`), argChoices);
  let plain: unknown;
  option.argParser((text) => {
    if (text.includes('=')) command.setOptionValue(key, gather.parseArg?.(text, command.getOptionValue(key)));
    else plain = parsePlain ? parsePlain(text, plain) : text;
    return text;
  });
  command.on(`option:${option.name()}`, () => command.setOptionValue(option.attributeName(), plain));
}
