import type { Checkpoint } from '../../common/compute.ts';
import type { Tree } from './tree.ts';
import { borrowScratch, positionOf, type Simd } from './linalg/simd.ts';
import { rowStart, type Distances } from './distances.ts';

export type Linkage = 'average' | 'complete' | 'ward';

/**
 * Agglomerative clustering by the generic algorithm of Müllner (2011, arXiv:1109.2378) with the updates of
 * Lance and Williams (1967). The nearest-neighbour chain is no faster here, and breaks ties differently:
 * this always joins the first of the closest pairs. A cluster keeps the slot of its first member.
 */
class Agglomeration {
  private readonly simd: Simd;
  private readonly distances: Float64Array;
  // These have an entry for each cluster that is left, in the order of their slots.
  private readonly slots: Int32Array;
  private readonly rows: Int32Array;
  private readonly sizes: Float64Array;
  /** The slot of the nearest later cluster; −1 once `bounds` is only a lower bound on the distance to it. */
  private readonly nearest: Int32Array;
  private readonly bounds: Float64Array;
  /** The distances from the two clusters that are being joined. */
  private readonly joined: Float64Array;
  private readonly other: Float64Array;
  private used: number;

  constructor({ count, values }: Distances, checkpoint: Checkpoint) {
    this.distances = values;
    this.rows = Int32Array.from({ length: count }, (_, slot) => rowStart(count, slot));
    this.slots = this.rows.map((_, slot) => slot);
    this.sizes = new Float64Array(count).fill(1);
    // The SIMD passes run a little past the end.
    const room = count + 2;
    const { simd, heap } = borrowScratch(4 * room);
    this.simd = simd;
    this.nearest = new Int32Array(heap.buffer, 0, count);
    [this.bounds, this.joined, this.other] = [1, 2, 3].map((part) =>
      heap.subarray(part * room, part * room + count),
    );
    this.used = count;
    for (let place = 0; place < count; place++) {
      checkpoint();
      this.findNearest(place);
    }
  }

  /** Joins the two closest clusters, and returns their slots and distance. */
  joinClosest(linkage: Linkage): [first: number, second: number, distance: number] {
    const { slots, rows, sizes, nearest, bounds } = this;
    let kept = this.lowestBound();
    for (; nearest[kept] < 0; kept = this.lowestBound()) this.findNearest(kept);
    const [first, second, distance] = [slots[kept], nearest[kept], bounds[kept]];
    const gone = slots.indexOf(second, kept);
    this.gather(kept, this.joined);
    this.gather(gone, this.other);
    this.combine(sizes[kept], sizes[gone], distance, linkage);
    this.store(kept);
    this.reviseNearest(kept, gone);
    sizes[kept] += sizes[gone];
    for (const entries of [slots, rows, sizes, nearest, bounds])
      entries.copyWithin(gone, gone + 1, this.used);
    this.used--;
    this.findNearest(kept);
    return [first, second, distance];
  }

  private lowestBound(): number {
    return this.simd.placeOfLowest(positionOf(this.bounds), this.used);
  }

  private findNearest(place: number): void {
    const { slots, distances, used } = this;
    const row = this.rows[place];
    let best = place + 1;
    let lowest = Infinity;
    for (let other = place + 1; other < used; other++) {
      const distance = distances[row + slots[other]];
      if (distance >= lowest) continue;
      lowest = distance;
      best = other;
    }
    this.nearest[place] = best < used ? slots[best] : -1;
    this.bounds[place] = lowest;
  }

  /** Copies the distances from one cluster to every other. A loop this short keeps many cache misses in flight. */
  private gather(from: number, into: Float64Array): void {
    const { slots, rows, distances, used } = this;
    for (let place = 0, slot = slots[from]; place < from; place++)
      into[place] = distances[rows[place] + slot];
    for (let place = from + 1, row = rows[from]; place < used; place++)
      into[place] = distances[row + slots[place]];
  }

  /** Leaves in `joined` the distances from the union of the two clusters. */
  private combine(sizeA: number, sizeB: number, between: number, linkage: Linkage): void {
    const { sizes, joined, other, used } = this;
    if (linkage === 'complete') {
      for (let place = 0; place < used; place++) joined[place] = Math.max(joined[place], other[place]);
    } else if (linkage === 'average') {
      this.simd.weighTogether(positionOf(joined), positionOf(other), sizeA, sizeB, used);
    } else {
      for (let place = 0; place < used; place++) {
        const size = sizes[place];
        joined[place] =
          ((sizeA + size) * joined[place] + (sizeB + size) * other[place] - size * between) /
          (sizeA + sizeB + size);
      }
    }
  }

  private store(kept: number): void {
    const { slots, rows, distances, joined, used } = this;
    for (let place = 0, slot = slots[kept]; place < kept; place++)
      distances[rows[place] + slot] = joined[place];
    for (let place = kept + 1, row = rows[kept]; place < used; place++)
      distances[row + slots[place]] = joined[place];
  }

  private reviseNearest(kept: number, gone: number): void {
    const { simd, slots, nearest, bounds, joined } = this;
    simd.forgetBoth(positionOf(nearest), gone, slots[kept], slots[gone]);
    // Only rounding can bring the joined cluster closer than both its parts were.
    for (let place = 0; ; place++) {
      place = simd.placeBelow(positionOf(joined), positionOf(bounds), place, kept);
      if (place >= kept) return;
      bounds[place] = joined[place];
      nearest[place] = slots[kept];
    }
  }
}

function leafOrder(left: Int32Array, right: Int32Array, count: number): Int32Array {
  const order = new Int32Array(count);
  const waiting = [2 * count - 2];
  for (let place = 0, node = waiting.pop(); node !== undefined; node = waiting.pop()) {
    if (node < count) order[place++] = node;
    else waiting.push(right[node - count], left[node - count]);
  }
  return order;
}

/** A pair with nothing to compare counts as the most distant pair. */
function fillUnknown(values: Float64Array): void {
  let largest = 0;
  for (let at = 0; at < values.length; at++) if (values[at] > largest) largest = values[at];
  for (let at = 0; at < values.length; at++) if (Number.isNaN(values[at])) values[at] = largest;
}

/** Overwrites the distances. Ward's criterion works on their squares (R's "ward.D2"). Older nodes go left. */
export function linkTree(distances: Distances, linkage: Linkage, checkpoint: Checkpoint): Tree {
  const { count, values } = distances;
  if (distances.unknown > 0) fillUnknown(values);
  if (linkage === 'ward') for (let at = 0; at < values.length; at++) values[at] *= values[at];
  const clusters = new Agglomeration(distances, checkpoint);
  const merges = Math.max(0, count - 1);
  const [left, right, height] = [new Int32Array(merges), new Int32Array(merges), new Float64Array(merges)];
  const nodes = Int32Array.from({ length: count }, (_, slot) => slot);
  for (let merge = 0; merge < merges; merge++) {
    checkpoint();
    const [first, second, distance] = clusters.joinClosest(linkage);
    left[merge] = Math.min(nodes[first], nodes[second]);
    right[merge] = Math.max(nodes[first], nodes[second]);
    height[merge] = linkage === 'ward' ? Math.sqrt(distance) : distance;
    nodes[first] = count + merge;
  }
  return { left, right, height, order: leafOrder(left, right, count) };
}

/** Per leaf, its cluster when the tree is cut into `clusters`; they are numbered from 1 by first leaf. */
export function cutTree({ left, right, order }: Tree, clusters: number): Int32Array {
  const count = order.length;
  const tops = Int32Array.from({ length: 2 * count - 1 }, (_, node) => node);
  for (let merge = count - clusters - 1; merge >= 0; merge--)
    tops[left[merge]] = tops[right[merge]] = tops[count + merge];
  const numbers = new Map<number, number>();
  return tops.slice(0, count).map((top) => {
    const number = numbers.get(top) ?? numbers.size + 1;
    numbers.set(top, number);
    return number;
  });
}
