import type { AnyAnalysis } from '../analysis.ts';
import { crossChart } from './cross-chart/index.ts';
import { crossCompare } from './cross-compare/index.ts';
import { crossCorrelate } from './cross-correlate/index.ts';
import { dataMap } from './data-map/index.ts';
import { jointPca } from './joint-pca/index.ts';

export const SEVERAL_TYPES: AnyAnalysis[] = [dataMap, crossChart, crossCompare, crossCorrelate, jointPca];
