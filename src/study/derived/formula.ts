/** A formula's text ⇄ its tree. jsep only parses: nothing here runs the text as code. */
import jsep from 'jsep';
import { refuse, StarsError } from '../../common/errors.ts';
import { quoted } from '../../common/wording.ts';

export type Formula =
  | { kind: 'number'; value: number }
  | { kind: 'text'; text: string }
  /** A column or a symbol. */
  | { kind: 'name'; name: string }
  | Call;

/** Of a function, or of an operator such as "+". A minus sign before a term is "-" with one argument. */
export interface Call {
  kind: 'call';
  name: string;
  args: Formula[];
}

const PRECEDENCE = new Map(
  [['or'], ['and'], ['=', '!=', '<', '<=', '>', '>='], ['+', '-'], ['*', '/'], ['^']].flatMap(
    (operators, rank) => operators.map((operator) => [operator, rank + 1] as const),
  ),
);
/** As other programs and keyboards write them. */
const SPELLINGS = new Map(
  Object.entries({
    ...{ '==': '=', '<>': '!=', '≠': '!=', '≤': '<=', '≥': '>=', '−': '-', '×': '*', '÷': '/', '**': '^' },
    ...{ '&': 'and', '&&': 'and', AND: 'and', '|': 'or', '||': 'or', OR: 'or' },
  }),
);
const PLAIN_NAME = /^[\p{L}_][\p{L}\d_.]*$/u;
const LONGEST_FORMULA = 20_000;
const MOST_NESTED = 500;

jsep.removeAllBinaryOps();
jsep.removeAllUnaryOps();
jsep.removeAllLiterals();
for (const operator of [...PRECEDENCE.keys(), ...SPELLINGS.keys()]) {
  const meant = SPELLINGS.get(operator) ?? operator;
  jsep.addBinaryOp(operator, PRECEDENCE.get(meant) ?? 0, meant === '^');
}
for (const sign of ['-', '−', '+']) jsep.addUnaryOp(sign);
jsep.addIdentifierChar('.');
jsep.hooks.add('gobble-token', function (env) {
  // jsep drops brackets, and then (-x)^2 could not be told from -x^2.
  if (this.char === '(') env.node = { type: 'Bracketed', inner: this.gobbleGroup() };
  const closing = { '[': ']', '"': '"', "'": "'", '“': '”' }[this.char];
  if (!closing) return;
  // As in a spreadsheet, the closing mark is doubled where the text has one.
  const start = this.index + 1;
  let end = this.expr.indexOf(closing, start);
  while (end >= 0 && this.expr[end + 1] === closing) end = this.expr.indexOf(closing, end + 2);
  if (end < 0) this.throwError(`A closing ${closing} is missing for the one`);
  const text = this.expr.slice(start, end).replaceAll(closing + closing, closing);
  env.node = closing === ']' ? { type: 'Identifier', name: text } : { type: 'Literal', value: text };
  this.index = end + 1;
});

export function call(name: string, ...args: Formula[]): Call {
  return { kind: 'call', name, args };
}

function signed(sign: string, term: Formula): Formula {
  if (sign === '+') return term;
  return term.kind === 'number' ? { kind: 'number', value: -term.value } : call('-', term);
}

function treeOf(parsed: jsep.Expression | false, depth = 0): Formula {
  if (depth > MOST_NESTED) refuse('The formula has too many terms. Split it into several derived columns.');
  const inner = (part: jsep.Expression): Formula => treeOf(part, depth + 1);
  if (parsed && parsed.type === 'Bracketed') return inner(parsed.inner as jsep.Expression);
  const node = (parsed || {}) as jsep.CoreExpression;
  if (node.type === 'Identifier') return { kind: 'name', name: node.name };
  if (node.type === 'ThisExpression') return { kind: 'name', name: 'this' };
  if (node.type === 'Literal') {
    if (typeof node.value === 'string') return { kind: 'text', text: node.value };
    if (Number.isFinite(node.value)) return { kind: 'number', value: Number(node.value) };
    refuse(`${quoted(node.raw)} is not a number that a formula can hold.`);
  }
  if (node.type === 'UnaryExpression') return signed(node.operator, inner(node.argument));
  if (node.type === 'BinaryExpression') {
    const operator = SPELLINGS.get(node.operator) ?? node.operator;
    const left = node.left as jsep.CoreExpression;
    // As in mathematics and R, -x^2 is the negative of a square.
    if (operator === '^' && left.type === 'UnaryExpression')
      return signed(left.operator, inner({ ...node, left: left.argument }));
    return call(operator, inner(node.left), inner(node.right));
  }
  if (node.type === 'CallExpression' && node.callee.type === 'Identifier')
    return call((node.callee as jsep.Identifier).name.toLowerCase(), ...node.arguments.map(inner));
  return refuse(
    'The formula cannot be read. Put an operator between its terms, and square brackets around a name with spaces or signs, as in [Body weight] / 1000.',
  );
}

export function parseFormula(text: string): Formula {
  const written = text.trim().replace(/^=/, '');
  if (written === '') refuse('The formula is empty. Write one such as Weight / Height^2.');
  if (written.length > LONGEST_FORMULA)
    refuse('The formula is too long. Split it into several derived columns.');
  try {
    return treeOf(jsep(written));
  } catch (error) {
    if (error instanceof StarsError) throw error;
    return refuse(
      `The formula cannot be read: ${(error as Error).message}. A name with spaces or signs goes in square brackets, as in [Body weight].`,
    );
  }
}

export function nameText(name: string): string {
  const isPlain = PLAIN_NAME.test(name) && !/^(and|or)$/i.test(name);
  return isPlain ? name : `[${name.replaceAll(']', ']]')}]`;
}

/** Signs bind less tightly than a power, and more than a product. */
function rankOf(formula: Formula): number {
  const isSigned =
    formula.kind === 'number'
      ? formula.value < 0
      : formula.kind === 'call' && formula.name === '-' && formula.args.length === 1;
  if (isSigned) return 5.5;
  return (formula.kind === 'call' && PRECEDENCE.get(formula.name)) || Infinity;
}

/** How a language writes the parts of a formula. */
export interface Notation {
  term(formula: Formula, write: (part: Formula) => string): string | undefined;
  operators?: Readonly<Record<string, string>>;
}

const OURS: Notation = {
  term(formula) {
    if (formula.kind === 'name') return nameText(formula.name);
    return formula.kind === 'text' ? `"${formula.text.replaceAll('"', '""')}"` : undefined;
  },
};

/** With only the brackets that it needs. */
export function formulaText(formula: Formula, notation: Notation = OURS): string {
  const write = (part: Formula): string => formulaText(part, notation);
  const own = notation.term(formula, write);
  if (own !== undefined || formula.kind !== 'call')
    return own ?? String(formula.kind === 'number' && formula.value);
  const { name, args } = formula;
  const rank = rankOf(formula);
  if (rank === Infinity) return `${name}(${args.map(write).join(', ')})`;
  const operand = (part: Formula, bracketsEqual: boolean): string =>
    rankOf(part) < rank || (bracketsEqual && rankOf(part) === rank) ? `(${write(part)})` : write(part);
  if (args.length === 1) return `-${operand(args[0], true)}`;
  const operator = name === '^' ? name : ` ${notation.operators?.[name] ?? name} `;
  return `${operand(args[0], name === '^' || rank === PRECEDENCE.get('='))}${operator}${operand(args[1], true)}`;
}

/** Of a score's `least = 3`, the number. */
export function leastIn(part: Formula): number | undefined {
  if (part.kind !== 'call' || part.name !== '=') return undefined;
  const [key, value] = part.args;
  return key.kind === 'name' && key.name === 'least' && value.kind === 'number' ? value.value : undefined;
}

/** The tree with each part changed, from the leaves up. */
export function rewritten(formula: Formula, change: (part: Formula) => Formula): Formula {
  if (formula.kind !== 'call') return change(formula);
  const isScore = formula.name === 'mean' || formula.name === 'sum';
  const args = formula.args.map((part) =>
    isScore && leastIn(part) !== undefined ? part : rewritten(part, change),
  );
  return change({ ...formula, args });
}

export function namesUsedBy(formula: Formula): string[] {
  const names = new Set<string>();
  rewritten(formula, (part) => {
    if (part.kind === 'name') names.add(part.name);
    return part;
  });
  return [...names];
}
