/**
 * How many of the ascending `numbers` are less than `limit`, by binary search. If only a range of them is ascending, all
 * before that range count as less.
 */
export function countBelow(numbers: ArrayLike<number>, limit: number, start = 0, end = numbers.length): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((numbers[middle] as number) < limit) low = middle + 1;
    else high = middle;
  }
  return low;
}
