// AssemblyScript. Arguments are indexes of doubles in the imported memory, but bytes for the lanes. Only `addFusedProducts` has a
// relaxed multiply-add: it rounds differently on processors that lack one, so distances never use it.
export { readDecimals } from './decimals';
export { snapToOne, takeRoots, transpose } from './finish';
export { estimateLanes } from './lane-contrasts';
export { fitLanesAlike, fitLanesWeighted } from './lane-fit';
export { weighLanesByTrend } from './lane-voom';
export { averageLanes, fillLane } from './lanes';
export { layOutEpoch } from './layout';
export { compareLibraries, countIntoBins, keepBins, weighRatios } from './libraries';
export { stretchEach, takeLogarithms } from './logarithms';
export { forgetBoth, placeBelow, placeOfLowest, weighTogether } from './merging';
export { placeUnder } from './nearest';
export {
  addFusedProducts,
  addIntegerProducts,
  addProducts,
  addSquaredGaps,
  addPresentSquaredGaps,
} from './panels';
export { rankDistinct, sortDistinct, sumPositiveRanks } from './ranks';
export { highestCeiling, roundPanel } from './rounded';
export { addScaled, dot, reflectEight, updateAndMultiply } from './runs';
export { addTaperedMoments } from './smoothing';
export { addRows, scoreRows } from './sparse';
export { summariseValues } from './summary';
