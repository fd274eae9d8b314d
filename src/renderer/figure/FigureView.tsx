import {
  useId,
  useLayoutEffect,
  useMemo,
  useRef,
  useState,
  type CSSProperties,
  type ReactElement,
} from 'react';
import type { Figure, FigureStyle, FilterLimits } from '../../analysis/results/figure.ts';
import { editableStyle, legendOf, titleOf } from '../../figures/describe.ts';
import { WHOLE, type Frame, type Selection, type Zoom } from '../../figures/frame.ts';
import { heightOf, widthOf, type Box } from '../../figures/geometry.ts';
import { layOut } from '../../figures/lay-out.ts';
import { isWhole, zoomed } from '../../figures/zoom.ts';
import './figure.css';
import { LimitHandles } from './LimitHandles.tsx';
import { Painter, type Surface } from './painter.ts';
import { PartEditor } from './style/PartEditor.tsx';
import { useGestures, type Hover, type SelectionSource } from './use-gestures.ts';
import { usePartEditing } from './use-part-editing.ts';
import { useSettledZoom } from './use-settled-zoom.ts';
import { useSurface } from './use-surface.ts';
import { ZoomTools } from './ZoomTools.tsx';

export interface FigureViewProps {
  figure: Figure;
  style?: FigureStyle;
  theme: Frame['theme'];
  selection?: Selection;
  /** A click on nothing, or Escape, selects no names. */
  onSelect?: (selection: Selection & { names: string[] }, source: SelectionSource) => void;
  /** With this, a click on a part opens its options, and labels can be dragged. */
  onStyle?: (change: FigureStyle) => void;
  /** With this, a filter's thresholds can be dragged. */
  onLimit?: (limits: FilterLimits, index: number, value: number) => void;
}

const NO_EDITS: FigureStyle = {};
const TIP_GAP = 12;

function haveSamePoints(first: Figure, second: Figure): boolean {
  if (first === second) return true;
  if (first.kind !== 'scatter' || second.kind !== 'scatter' || first.x.length !== second.x.length)
    return false;
  return first.x.every((x, at) => Object.is(x, second.x[at]) && Object.is(first.y[at], second.y[at]));
}

function placeOf(box: Box): CSSProperties {
  return { left: box.left, top: box.top, width: widthOf(box), height: heightOf(box) };
}

/** Opens towards the middle, so that it stays within the figure. */
function Tip({ hover, surface }: { hover: Hover; surface: Surface }): ReactElement {
  const [x, y] = hover.at;
  const place = {
    ...(x < surface.width / 2 ? { left: x + TIP_GAP } : { right: surface.width - x + TIP_GAP }),
    ...(y < surface.height / 2 ? { top: y + TIP_GAP } : { bottom: surface.height - y + TIP_GAP }),
  };
  return (
    <div className="figure-tip" role="tooltip" style={place}>
      <strong>{hover.target.title}</strong>
      {hover.target.lines.map((line, index) => (
        <div key={index}>{line}</div>
      ))}
    </div>
  );
}

/** Fills its parent, which must have a height. `data-drawn` holds the id of the figure that is on the canvas. */
export function FigureView({
  figure,
  style: stored = NO_EDITS,
  theme,
  selection,
  onSelect,
  onStyle,
  onLimit,
}: FigureViewProps): ReactElement {
  const root = useRef<HTMLDivElement>(null);
  const host = useRef<HTMLDivElement>(null);
  const painter = useRef<Painter>(undefined);
  const descriptionId = useId();
  const surface = useSurface(root);
  const [view, setView] = useState({ figure, zoom: WHOLE });
  const [panChosen, setPanChosen] = useState(false);
  const [lassoChosen, setLassoChosen] = useState<boolean>();
  const lassoing = lassoChosen ?? (figure.kind === 'scatter' && figure.isMap === true);
  // Verdicts or another threshold recolour the points where they lie, and the user is still looking there.
  const zoomedFigure = useMemo(
    () => (haveSamePoints(view.figure, figure) ? view.figure : figure),
    [view.figure, figure],
  );
  const zoom = view.figure === zoomedFigure ? view.zoom : WHOLE;
  const isZoomed = !isWhole(zoom);
  const changeZoom = (change: (zoom: Zoom) => Zoom): void =>
    setView((now) => ({
      figure: zoomedFigure,
      zoom: change(now.figure === zoomedFigure ? now.zoom : WHOLE),
    }));

  // A dragged label stays where it was dropped until the stored style catches up.
  const [draft, setDraft] = useState<{ over: FigureStyle; style: FigureStyle }>();
  if (draft && draft.over !== stored) setDraft(undefined);
  const style = draft?.style ?? stored;
  const legend = useMemo(() => legendOf(figure, stored), [figure, stored]);

  const drawnZoom = useSettledZoom(zoomedFigure, zoom);
  const scene = useMemo(
    () =>
      surface &&
      layOut(figure, style, {
        ...surface,
        theme,
        medium: 'screen',
        selection,
        zoom: isWhole(drawnZoom) ? undefined : drawnZoom,
      }),
    [figure, style, surface, theme, selection, drawnZoom],
  );
  const ratio = surface?.ratio;
  useLayoutEffect(() => {
    if (!host.current || !ratio) return undefined;
    const created = (painter.current = new Painter(host.current, ratio));
    return () => created.dispose();
  }, [ratio]);
  useLayoutEffect(() => {
    if (scene && surface) painter.current?.draw(figure, scene, surface, drawnZoom);
  }, [figure, scene, surface, drawnZoom]);
  useLayoutEffect(() => painter.current?.slideTo(zoom), [scene, zoom]);

  const panning = panChosen && isZoomed;
  const {
    handlers: others,
    hover,
    marquee,
    lasso,
  } = useGestures({
    scene,
    zoom,
    changeZoom,
    panning,
    lassoing,
    selection,
    onSelect: onSelect && (({ kind, names }, source) => onSelect({ kind, names: [...names] }, source)),
  });
  const preview = (change: FigureStyle | undefined): void =>
    setDraft(change && { over: stored, style: { ...stored, ...change } });
  const { handlers, pointed, clicked, close } = usePartEditing({ scene, style, preview, onStyle, others });
  const limits = figure.kind === 'scatter' && figure.limits;
  const zoomable = scene?.zoomable;
  const selectsBoxes = scene?.selectWithin && onSelect && !panning;
  const cursor =
    pointed?.part.is === 'label'
      ? 'move'
      : pointed || (hover?.target.selects && onSelect)
        ? 'pointer'
        : selectsBoxes
          ? 'crosshair'
          : isZoomed
            ? 'grab'
            : undefined;

  return (
    <div ref={root} className="figure-view" data-drawn={scene && figure.id}>
      <div
        ref={host}
        className="figure-surface"
        role="img"
        aria-label={titleOf(figure, style) || figure.name}
        aria-describedby={descriptionId}
        tabIndex={0}
        style={{ cursor }}
        {...handlers}
      />
      <p id={descriptionId} hidden>
        {legend}
        {zoomable && ' Plus and minus zoom, the arrow keys pan, and 0 resets.'}
      </p>
      {limits && scene?.limits && onLimit && (
        <LimitHandles
          limits={limits}
          placed={scene.limits}
          label={figure.name}
          onLimit={(index, value) => onLimit(limits, index, value)}
        />
      )}
      {marquee && <div className="figure-marquee" style={placeOf(marquee)} />}
      {lasso && (
        <svg className="figure-lasso" aria-hidden>
          <polygon points={lasso.join(' ')} />
        </svg>
      )}
      {pointed && widthOf(pointed.box) > 0 && <div className="figure-pointed" style={placeOf(pointed.box)} />}
      {clicked && onStyle && (
        <PartEditor
          key={clicked.turn}
          {...{ clicked, figure, style, selection }}
          options={editableStyle(figure)}
          plot={scene?.plot}
          change={onStyle}
          onClose={close}
        />
      )}
      {hover && surface && !clicked && <Tip hover={hover} surface={surface} />}
      {zoomable && (
        <ZoomTools
          isZoomed={isZoomed}
          onZoom={(factor) => changeZoom((now) => zoomed(now, zoomable, factor))}
          onReset={() => changeZoom(() => WHOLE)}
          panning={scene.selectWithin && panning}
          onPanning={setPanChosen}
          lassoing={figure.kind === 'scatter' && onSelect ? lassoing && !panning : undefined}
          onLassoing={(chosen) => {
            setLassoChosen(chosen);
            setPanChosen(false);
          }}
        />
      )}
    </div>
  );
}
