/**
 * Groups may list their members, a request may keep within a group, and a scatter may be shaded. No table
 * changes: the version alone stops an older Stars, which would drop `within` and rerun on all cells.
 */
export const pickedGroups = '';
