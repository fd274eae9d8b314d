/**
 * What surrounds a result, and would be drawn again at each changed option. React's compiler prevents that, so
 * these components must draw from their props and hooks alone. A grid cannot: its virtualiser changes in place.
 */
export const MEMOISED =
  /renderer[\\/](?:(?:analysis|options|result)[\\/]\w+|.*(?:Buttons?|DataSummary|DataTable|GroupList|Header|Switcher|Workbench))\.tsx$/;
