#include "runtime/overlap.h"

// Shell's sort, since qsort may allocate and the list is nearly always tiny.
bool extents_sort_apart(extents *list) {
  extent *at = list->at;
  int gap = 1;
  while (gap < list->count / 3) gap = 3 * gap + 1;
  for (; gap; gap /= 3)
    for (int i = gap; i < list->count; i++) {
      extent moved = at[i];
      int k = i;
      for (; k >= gap && at[k - gap].start > moved.start; k -= gap) at[k] = at[k - gap];
      at[k] = moved;
    }
  for (int i = 1; i < list->count; i++)
    if (at[i - 1].end > at[i].start) return false;
  return true;
}
