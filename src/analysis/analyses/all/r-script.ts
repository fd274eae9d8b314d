import type { AnyAnalysis } from '../../base/analysis.ts';
import { defaultOf, type Parameter } from '../../base/parameters.ts';
import { COMPARISON_R } from '../../shared/two-groups/r-script.ts';
import { compare } from '../compare/run.ts';
import { enrich } from '../enrich/run.ts';
import { definition } from './definition.ts';
import { OTHERS, VIEWS } from './parts.ts';

function rValue(key: string, parameter: Parameter): string {
  if (key in definition.parameters) return `chosen[["${key}"]]`;
  if (parameter.type === 'symbols') return 'rownames(x)';
  if (parameter.type === 'sets') return 'NULL';
  const value = defaultOf(parameter);
  return typeof value === 'string' ? JSON.stringify(value) : String(value).toUpperCase();
}

function rPart({ definition: { id, parameters } }: AnyAnalysis, data: string, body: string): string {
  const values = Object.entries(parameters).map(([key, parameter]) => `${key} = ${rValue(key, parameter)}`);
  return `
add_part("${id}", ${data}, list(${values.join(', ')}), function(x, meta, groups, scale, parameters) {
${body.trim().replace(/^(?=.)/gm, '  ')}
})`;
}

/** The views are nested in the comparison, so that R too makes it only once. */
const VIEWS_R = `${COMPARISON_R}
${VIEWS.map(({ analysis }) => rPart(analysis, 'first_two', analysis.rScript.replace(COMPARISON_R, ''))).join('\n')}
NULL`;

export const ALL_R = `
chosen <- parameters
every <- list(x = x, meta = meta, groups = groups)
columns <- sort(unlist(groups[1:2]))
first_two <- list(x = x[, columns, drop = FALSE], meta = meta[columns, , drop = FALSE], groups = lapply(groups[1:2], match, columns))
parts <- list()
# A part that cannot run is left out, as in Stars. Had Stars reported it, the comparison below would say so.
add_part <- function(id, data, parameters, part) {
  tables <- tryCatch(part(data$x, data$meta, data$groups, scale, Filter(Negate(is.null), parameters)),
                     error = function(e) message(id, " did not run: ", conditionMessage(e)))
  parts <<- c(parts, tables)
}
${rPart(compare, 'first_two', VIEWS_R)}
${OTHERS.map((analysis) => rPart(analysis, 'every', analysis.rScript)).join('\n')}
if ("terms" %in% names(tables)) {${rPart(enrich, 'every', enrich.rScript)}
}
parts`;
