import type { Figure, FigureStyle } from '../analysis/results/figure.ts';
import type { Frame } from './frame.ts';
import { withGeneLabels } from './gene-labels.ts';
import { inset, type Box } from './geometry.ts';
import { drawBars } from './kinds/bars.ts';
import { drawCurves } from './kinds/curves.ts';
import { drawDendrogram } from './kinds/dendrogram.ts';
import { drawForest } from './kinds/forest.ts';
import { drawGrouped } from './kinds/grouped/index.ts';
import { drawHeatMap } from './kinds/heat-map/index.ts';
import { drawUpSet } from './kinds/overlap/upset.ts';
import { drawVenn, MOST_VENN_SETS } from './kinds/overlap/venn.ts';
import { drawPies } from './kinds/pies.ts';
import { drawRunningScore } from './kinds/running-score.ts';
import { drawScatter } from './kinds/scatter/index.ts';
import { drawTerms } from './kinds/terms.ts';
import { drawShares } from './kinds/shares.ts';
import type { Scene } from './marks.ts';
import { drawCaption } from './parts/captions.ts';
import { Sheet } from './sheet.ts';

function drawKind(sheet: Sheet, figure: Figure, area: Box): void {
  switch (figure.kind) {
    case 'scatter':
      return drawScatter(sheet, figure, area);
    case 'grouped':
      return drawGrouped(sheet, figure, area);
    case 'bars':
      return drawBars(sheet, figure, area);
    case 'terms':
      return drawTerms(sheet, figure, area);
    case 'running-score':
      return drawRunningScore(sheet, figure, area);
    case 'curves':
      return drawCurves(sheet, figure, area);
    case 'forest':
      return drawForest(sheet, figure, area);
    case 'shares':
      return drawShares(sheet, figure, area);
    case 'pie':
      return drawPies(sheet, figure, area);
    case 'heat-map':
      return drawHeatMap(sheet, figure, area);
    case 'dendrogram':
      return drawDendrogram(sheet, figure, area);
    case 'overlap':
      return (figure.sets.length <= MOST_VENN_SETS ? drawVenn : drawUpSet)(sheet, figure, area);
  }
}

function drawSheet(
  figure: Figure,
  style: FigureStyle,
  frame: Frame,
  reserved: number,
): { sheet: Sheet; needed: number } {
  const sheet = new Sheet(style, frame);
  const margin = (frame.medium === 'screen' ? 0.8 : 0.4) * sheet.em;
  const page = { left: margin, top: margin, right: frame.width - margin, bottom: frame.height - margin };
  const quiet = { ...sheet.smallFont, colour: sheet.colours.muted };
  const heading = { role: 'title', size: (sheet.em * 8) / 7, bold: true };
  let area = drawCaption(sheet, page, 'top', style.title ?? figure.title, heading, 3);
  area = drawCaption(sheet, area, 'top', figure.subtitle ?? '', { role: 'subtitle', ...quiet }, 5);
  drawKind(sheet, figure, inset(area, { top: 0.3 * sheet.em, bottom: reserved }));
  const above = drawCaption(
    sheet,
    page,
    'bottom',
    [...sheet.notes].join(' '),
    { role: 'footnote', ...quiet },
    8,
  );
  return { sheet, needed: page.bottom - above.bottom };
}

function drawWithFootnote(figure: Figure, style: FigureStyle, frame: Frame): Scene {
  // The footnote takes room from the plot, and what it must say can depend on the room that is left.
  for (let reserved = 0; ;) {
    const { sheet, needed } = drawSheet(figure, style, frame, reserved);
    if (needed <= reserved) return sheet;
    reserved = needed;
  }
}

/**
 * Places every mark of a figure. ECharts' own layout is not used: it cannot stack brackets or keep labels
 * apart, and its series make an element of each point or cell (17 MB of SVG for 100,000 cells).
 */
export function layOut(figure: Figure, style: FigureStyle, frame: Frame): Scene {
  return withGeneLabels(figure, style, frame, drawWithFootnote);
}
