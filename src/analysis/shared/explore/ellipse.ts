import type { ScatterFigure } from '../../results/figure.ts';

/** The squared Mahalanobis distance within which 95% of a two-dimensional normal distribution lies. */
const SQUARED_RADIUS = -2 * Math.log(0.05);
const CORNERS = 72;

export interface Ellipse {
  points: [number, number][];
  /** Above 1 outside the ellipse. */
  reach(x: number, y: number): number;
}

/** Holds 95% of a normal distribution with the points' mean and covariance. None if they lie on a line. */
export function ellipseOf(x: Float64Array, y: Float64Array): Ellipse | undefined {
  const count = x.length;
  let [meanX, meanY, xx, yy, xy] = [0, 0, 0, 0, 0];
  for (let at = 0; at < count; at++) {
    meanX += x[at];
    meanY += y[at];
  }
  meanX /= count;
  meanY /= count;
  for (let at = 0; at < count; at++) {
    xx += (x[at] - meanX) * (x[at] - meanX);
    yy += (y[at] - meanY) * (y[at] - meanY);
    xy += (x[at] - meanX) * (y[at] - meanY);
  }
  const slope = xy / xx;
  const residual = yy - slope * xy;
  if (count < 3 || !(residual > 1e-12 * yy)) return undefined;
  const [width, height] = [xx, residual].map((squares) =>
    Math.sqrt((SQUARED_RADIUS * squares) / (count - 1)),
  );
  return {
    points: Array.from({ length: CORNERS + 1 }, (_, corner) => {
      const angle = (2 * Math.PI * (corner % CORNERS)) / CORNERS;
      const across = width * Math.cos(angle);
      return [meanX + across, meanY + slope * across + height * Math.sin(angle)];
    }),
    reach(pointX, pointY) {
      const across = (pointX - meanX) / width;
      const up = (pointY - meanY - slope * (pointX - meanX)) / height;
      return across * across + up * up;
    },
  };
}

export const ELLIPSE_LEGEND =
  'Each ellipse holds 95% of a normal distribution with the mean and covariance of its group; a group of fewer than three has none.';

export function groupEllipses({
  x,
  y,
  series,
  seriesOf,
}: Pick<ScatterFigure, 'x' | 'y' | 'series' | 'seriesOf'>): NonNullable<ScatterFigure['curves']> {
  return series.flatMap(({ colour }, index) => {
    const isMember = (_: number, point: number): boolean => seriesOf[point] === index;
    const ellipse = ellipseOf(x.filter(isMember), y.filter(isMember));
    return ellipse ? [{ colour, points: ellipse.points, filled: true }] : [];
  });
}
