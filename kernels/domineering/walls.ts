// Upper bounds on thermographs. A wall is sampled at eight temperatures, one a lane, in 64ths of a move. One player
// plays along some lines and counts as positive; the other plays across them. A pair of walls is 32 bytes.

export const UNIT = 64;
const TEMPERATURES = i16x8(-64, -32, 0, 32, 48, 64, 80, 128);
/** From each temperature to the next; the last interval has no end. */
const GAPS = i16x8(32, 32, 32, 16, 16, 16, 48, 8192);
export const FAR: i16 = 8192;

/** The cooled stops when the along player starts. */
@inline export function alongWall(walls: usize): v128 {
  return v128.load(walls);
}

@inline export function acrossWall(walls: usize): v128 {
  return v128.load(walls, 16);
}

@inline export function setWalls(walls: usize, along: v128, across: v128): void {
  v128.store(walls, along);
  v128.store(walls, across, 16);
}

@inline function raised(wall: v128, units: i32): v128 {
  return i16x8.add(wall, i16x8.splat(<i16>units));
}

@inline function leastLane(v: v128): i32 {
  v = i16x8.min_s(v, i32x4.shuffle(v, v, 2, 3, 0, 1));
  v = i16x8.min_s(v, i32x4.shuffle(v, v, 1, 0, 3, 2));
  return min<i32>(i16x8.extract_lane_s(v, 0), i16x8.extract_lane_s(v, 1));
}

/** The mean, for all but the hottest games. */
@inline export function meanOf(along: v128): i32 {
  return i16x8.extract_lane_s(along, 7);
}

/** A player who wins moving first has a stop of at least -t when the game is cooled by t. */
@inline export function alongLosesFirst(along: v128, lead: i32): bool {
  return v128.any_true(i16x8.lt_s(i16x8.add(along, TEMPERATURES), i16x8.splat(<i16>-lead)));
}

/** A player who wins moving second has a stop of at least 0 at every temperature. */
@inline export function alongLosesSecond(across: v128, lead: i32): bool {
  return v128.any_true(i16x8.lt_s(across, i16x8.splat(<i16>-lead)));
}

/** The across wall of a sum: cooling is linear, and one of the two terms is entered first. */
@inline export function acrossSum(along: v128, across: v128, walls: usize): v128 {
  return i16x8.min_s(i16x8.add(across, alongWall(walls)), i16x8.add(along, acrossWall(walls)));
}

@inline function nextLanes(v: v128): v128 {
  return i16x8.shuffle(v, v, 1, 2, 3, 4, 5, 6, 7, 7);
}

/** Sets a game's walls from the best across wall of the along options, and the best along wall of the others. */
@inline export function raiseWalls(walls: usize, high: v128, low: v128): void {
  high = i16x8.sub(high, TEMPERATURES);
  low = i16x8.add(low, TEMPERATURES);
  // At temperature -1 the scaffolds are whole moves, and they leave room exactly when the game is an integer.
  const least = <i32>i16x8.extract_lane_s(high, 0);
  const most = <i32>i16x8.extract_lane_s(low, 0);
  if (least <= most) {
    const integer = i16x8.splat(<i16>min(max(least, 0), most));
    setWalls(walls, integer, integer);
    return;
  }
  // The mast is the greatest value of min(high, low). Between two samples neither has a slope steeper than 1.
  const crossing = i16x8.shr_s(raised(i16x8.add(i16x8.add(nextLanes(high), low), GAPS), 1), 1);
  const ceilings = i16x8.min_s(i16x8.min_s(high, i16x8.replace_lane(nextLanes(low), 7, FAR)), crossing);
  const mast = i16x8.splat(<i16>-leastLane(i16x8.neg(ceilings)));
  setWalls(walls, i16x8.max_s(high, mast), i16x8.min_s(low, mast));
}
