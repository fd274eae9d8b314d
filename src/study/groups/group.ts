/** Samples or cells that are listed by id. */
export interface Picked {
  kind: 'picked';
  /** How they were chosen. It completes "120 …" in the methods, as "selected in a figure" does. */
  origin: string;
  ids: string[];
}

/** Bounds are inclusive; null leaves that end open. A blank value meets no constraint. */
export type Constraint =
  | { kind: 'category'; attribute: string; levels: string[] }
  | { kind: 'range'; attribute: string; min: number | null; max: number | null }
  | { kind: 'dates'; attribute: string; from: string | null; to: string | null }
  | { kind: 'symbol'; symbol: string; dataType?: string; min: number | null; max: number | null }
  | Picked;

export interface GroupDefinition {
  id: string;
  name: string;
  colour: string;
  /** The dependent constraints: every one must hold. */
  allOf: Constraint[];
  /** The independent constraints: if there are any, at least one must hold. */
  anyOf: Constraint[];
}

export function constraintsOf({ allOf, anyOf }: GroupDefinition): Constraint[] {
  return [...allOf, ...anyOf];
}

export interface Group {
  name: string;
  colour: string;
  /** Matrix columns, ascending. */
  members: number[];
}

export interface Exclusion {
  sample: string;
  reason: string;
}
