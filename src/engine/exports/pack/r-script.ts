import type { AnyAnalysis, Input } from '../../../analysis/base/analysis.ts';
import { namesIn } from '../../../analysis/base/variable-names.ts';
import { describeVariable } from '../../../analysis/shared/clinical/variables.ts';
import { typeName } from '../../../analysis/shared/multi-data/data-types.ts';
import type { Parameter, ParameterValue } from '../../../analysis/base/parameters.ts';
import { preparationR } from '../../../analysis/prepare/r-script.ts';
import { spellOutSteps } from '../../../analysis/base/steps.ts';
import type { Column, Table } from '../../../analysis/results/result.ts';
import { searchSymbols } from '../../../common/search.ts';
import { VERSION } from '../../version.ts';
import { READ_CELLS_R } from './packed-cells.ts';
import { METADATA_FILE, type PackedDataset } from './packed-data.ts';
import { rList, rScalar, rString, rStrings } from './r-literals.ts';
import { R_CHECKING, R_READING } from './r-support.ts';

export const R_SCRIPT_FILE = 'reproduce.R';

export interface PackedTable {
  table: Table;
  file: string;
}

/** How the script compares a column: a `name` must be recomputed, and other `text` may be. */
export function comparisonOf(column: Column): 'name' | 'text' | 'p' | 'value' | 'tukey-p' | 'tukey-limit' {
  if (column.kind === 'symbol' || column.kind === 'sample' || column.kind === 'term') return 'name';
  return column.tolerance ?? (column.kind === 'text' || column.kind === 'p' ? column.kind : 'value');
}

function rVariables(input: Input, chosen: string): string {
  return rList(
    namesIn(chosen).map((variable) => {
      const { name, label, type, levels, ranked, usualEvent } = describeVariable(input, variable);
      const fields = Object.entries({ name, label, type, ranked, event: usualEvent ?? null });
      return [
        name,
        rList([
          ...fields.map(([key, field]) => [key, rScalar(field)] as const),
          ['levels', rStrings(levels)],
        ]),
      ];
    }),
  );
}

function rParameter(parameter: Parameter, value: ParameterValue, input: Input): string {
  const { dataset } = input;
  if (parameter.type === 'variables') return rVariables(input, value as string);
  // A list with its background or scores reaches the script whole, through `annotation`.
  if (parameter.type === 'sets' && parameter.takes) return 'NULL';
  if (Array.isArray(value)) return rList(value.map(({ name, symbols }) => [name, rStrings(symbols)]));
  if (parameter.type !== 'symbols' || typeof value !== 'string') return rScalar(value);
  if (value.trim() === '*') return 'rownames(x)';
  return rStrings(searchSymbols(dataset.symbols, value).rows.map((row) => dataset.symbols[row]));
}

function heading(title: string): string {
  return `# ${title} `.padEnd(80, '-');
}

function installHint(code: string): string {
  const named = code.matchAll(/\b([A-Za-z][\w.]*)::|\blibrary\(([\w.]+)\)/g);
  const packages = new Set(Array.from(named, (match) => match[1] ?? match[2]));
  for (const builtIn of ['base', 'stats', 'utils', 'tools']) packages.delete(builtIn);
  if (packages.size === 0) return '# It needs no packages.';
  const list = [...packages].sort().map(rString).join(', ');
  return `# If R reports a missing package: install.packages("BiocManager"); BiocManager::install(c(${list}))`;
}

function readMatrixR({ file, roles }: PackedDataset): string {
  return `packed <- read_packed(${rString(file)}, ${roles.length})
values <- unclass(packed)[-seq_len(${roles.length})]
x <- matrix(unlist(values[match(samples, names(values))], use.names = FALSE), ncol = length(samples),
            dimnames = list(packed[[1]], samples))`;
}

/** Reads one data type, prepares it, and sets its groups. */
function dataR(input: Input, data: PackedDataset): string {
  const idsOf = (columns: number[]): string => rStrings(columns.map((column) => input.samples.ids[column]));
  const { prepared } = input;
  const steps = Object.entries(spellOutSteps(prepared?.steps)).flatMap(([key, value]) =>
    Array.isArray(value) ? [] : [[key, rScalar(value)] as const],
  );
  const preparation = prepared
    ? `
${heading('The preparation, of all samples together')}${preparationR(prepared)}

analysed <- match(${idsOf(input.columns)}, samples)
samples <- samples[analysed]
x <- x[, analysed, drop = FALSE]
meta <- meta[analysed, , drop = FALSE]
unprepared$x <- unprepared$x[, analysed, drop = FALSE]
`
    : '';
  return `samples <- ${idsOf(prepared?.columns ?? input.columns)}
meta <- read_packed(${rString(METADATA_FILE)})
meta <- meta[match(samples, meta[[1]]), , drop = FALSE]
rownames(meta) <- NULL
${input.dataset.sparse ? READ_CELLS_R : readMatrixR(data)}
scale <- ${rString((prepared?.raw ?? input.dataset).scale)}
unprepared <- list(x = x, scale = scale)
steps <- ${rList(steps)}
${preparation}
${heading('The choices made in Stars')}
groups <- ${rList(input.groups.map(({ name, members }) => [name, idsOf(members)]))}
groups <- lapply(groups, match, samples)`;
}

/** A script that recomputes the tables from the packed data, and says whether they are what Stars reported. */
export function rScriptOf(
  analysis: AnyAnalysis,
  input: Input,
  datasets: readonly PackedDataset[],
  tables: readonly PackedTable[],
  annotations: readonly PackedTable[] = [],
): string {
  const { definition } = analysis;
  const parameters = Object.entries(definition.parameters).map(
    ([key, parameter]) => [key, rParameter(parameter, input.parameters[key], input)] as const,
  );
  const layouts = tables.map(
    ({ table, file }) =>
      [
        table.id,
        `list(file = ${rString(file)}, kinds = ${rStrings(table.columns.map(comparisonOf))})`,
      ] as const,
  );
  const files = rList(annotations.map(({ table, file }) => [table.id, rString(file)]));
  const annotation = annotations.length > 0 ? `\nannotation <- function(id) read_packed(${files}[[id]])` : '';
  const others = input.others?.map(
    (other, index) =>
      [
        typeName(other),
        `local({\n${dataR(other, datasets[index + 1])}\nlist(x = x, meta = meta, groups = groups, scale = scale)\n})`,
      ] as const,
  );
  const data = `${others ? `others <- ${rList(others)}\n\n` : ''}${dataR(input, datasets[0])}`;
  return `# ${definition.name.replace(/[^ -~]/g, '-')}, recomputed with R's own functions. Written by Stars ${VERSION}.
# Run it with: Rscript ${R_SCRIPT_FILE}
# It writes R's tables to the folder "recomputed", and compares them with those of Stars.
${installHint(data + analysis.rScript)}

${heading('The data')}${R_READING}

${data}
parameters <- ${rList(parameters)}${annotation}

${heading('What Stars reported')}
tables <- ${rList(layouts)}
# Numbers agree within a millionth of their size, or within these absolute differences.
floors <- c("p" = 1e-300, "value" = 1e-7, "tukey-p" = 1e-6, "tukey-limit" = 1e-4)
reported <- function(id) read_packed(tables[[id]]$file, !tables[[id]]$kinds %in% names(floors))

${heading('The analysis')}
recompute <- function(x, meta, groups, scale, parameters, reported) {
${analysis.rScript.trim().replace(/^(?=.)/gm, '  ')}
}
recomputed <- recompute(x, meta, groups, scale, parameters, reported)

${heading('The comparison')}${R_CHECKING}
`;
}
