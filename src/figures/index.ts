export { editableStyle } from './editable-style.ts';
export { PIXELS_PER_INCH } from './frame.ts';
export { figureOption } from './option.ts';
export { suggestedSize } from './suggested-size.ts';
export { figureSvg } from './svg.ts';
