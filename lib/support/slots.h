// A few spare things, kept for any thread to reuse. Slots are swapped, not locked, so a fork can
// never find them held.
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>

enum { SLOT_COUNT = 8 };

// Starts as {0}.
typedef struct {
  void *_Atomic at[SLOT_COUNT];
} slots;

// NULL if there is none.
static inline void *slots_take(slots *s) {
  void *thing = NULL;
  for (int i = 0; i < SLOT_COUNT && !thing; i++) thing = atomic_exchange(&s->at[i], NULL);
  return thing;
}

// False if there is no room.
static inline bool slots_keep(slots *s, void *thing) {
  for (int i = 0; i < SLOT_COUNT; i++)
    if (atomic_compare_exchange_strong(&s->at[i], &(void *){NULL}, thing)) return true;
  return false;
}
