// Sorts, or selects from, rows of `key`, an unsigned type that the including file defines.
#pragma once

#include "runtime/kernels/sort_words.h"

enum {
  LOW_BITS = 8 * sizeof(key) - 32, // of a key, those that a word has no room for
  KEY_LANES = VECTOR_BYTES / sizeof(key),
  CHUNK = 64, // keys that a selection rules out with one test
};

static inline word word_at(const key *keys, int64_t position) {
  return make_word((uint32_t)(keys[position] >> LOW_BITS), position);
}

// Wide keys are sorted by their high halves, and then each run of ties by the low halves.
static void sort_keys(const key *keys, word *words, int64_t count, sort_space space) {
  VARIANT(rt_sort_words)(words, count, space);
  for (int64_t start = 0, end = 1; LOW_BITS > 0 && end < count; start = end++) {
    while (end < count && word_bits(words[end]) == word_bits(words[start])) end++;
    if (end - start == 1) continue;
    for (int64_t i = start; i < end; i++)
      words[i] = make_word((uint32_t)keys[word_position(words[i])], word_position(words[i]));
    VARIANT(rt_sort_words)(words + start, end - start, space);
    for (int64_t i = start; i < end; i++) words[i] = word_at(keys, word_position(words[i]));
  }
}

// A key that at least `count` keys do not exceed: each group's minimum is another key.
static key find_bound(const rt_argsort *sort, const key *keys, word *words, sort_space space) {
  int64_t groups = sort_groups(sort);
  key *restrict minima = (key *)(words + groups);
  memcpy(minima, keys, groups * sizeof(key));
  for (const key *part = keys + groups; part + 2 * groups <= keys + sort->length;
       part += 2 * groups)
    for (int64_t chunk = 0; chunk < groups; chunk += CHUNK)
      for (int64_t i = chunk; i < chunk + CHUNK; i++)
        minima[i] = MIN(minima[i], MIN(part[i], part[groups + i]));
  for (int64_t i = 0; i < groups; i++) words[i] = word_at(minima, i);
  sort_keys(minima, words, groups, space);
  return minima[word_position(words[sort->count - 1])];
}

// A bit for each of CHUNK keys that does not exceed the bound.
static inline uint64_t keys_within(const key *keys, key bound) {
  typedef VECTOR_OF(key, CHUNK) chunk;
  typedef bool chunk_mask __attribute__((ext_vector_type(CHUNK)));
  chunk_mask mask = __builtin_convertvector(*(const chunk *)keys <= bound, chunk_mask);
  return __builtin_bit_cast(uint64_t, mask);
}

// Gathers the keys within a bound. Whenever they fill the room, the least stay and set a new bound.
static void select_least(const rt_argsort *sort, const key *keys, word *words, sort_space space) {
  key bound = find_bound(sort, keys, words, space);
  int64_t count = 0, capacity = sort_capacity(sort);
  for (int64_t next = 0; next < sort->length; next += CHUNK) {
    int64_t start = MIN(next, sort->length - CHUNK);
    uint64_t found = keys_within(keys + start, bound) >> (next - start);
    for (; found; found &= found - 1) words[count++] = word_at(keys, next + __builtin_ctzll(found));
    if (count + CHUNK <= capacity) continue;
    sort_keys(keys, words, count, space);
    count = sort->count;
    bound = keys[word_position(words[count - 1])];
    if (!bound--) return; // a later tie would lose
  }
  sort_keys(keys, words, count, space);
}

// A row in each lane; spare lanes repeat the last. A key goes in after all that equal it.
static void insert_rows(const rt_argsort *sort, const key *keys, int32_t *positions, int64_t rows) {
  typedef VECTOR_OF(key, KEY_LANES) column;
  _Alignas(VECTOR_BYTES) column least[SORT_INSERTED + 1], places[SORT_INSERTED + 1];
  int64_t starts[KEY_LANES], length = sort->length, count = sort->count;
  for (int lane = 0; lane < KEY_LANES; lane++) starts[lane] = MIN(lane, rows - 1) * length;
  for (int64_t next = 0; next < length; next++) {
    column x, place = (key)next;
    UNROLLED_FOR (int lane = 0; lane < KEY_LANES; lane++) x[lane] = keys[starts[lane] + next];
    column moving = x;
    int64_t kept = MIN(next, count);
    for (int64_t i = 0; i < kept; i++) {
      column old = least[i], old_place = places[i];
      column stays = (column)(old <= x), change = (place ^ old_place) & ~stays;
      least[i] = __builtin_elementwise_min(old, moving);
      moving = __builtin_elementwise_max(old, moving);
      places[i] = old_place ^ change;
      place ^= change;
    }
    least[kept] = moving, places[kept] = place;
  }
  for (int64_t row = 0; row < rows; row++)
    for (int64_t i = 0; i < count; i++)
      positions[row * count + i] = (int32_t)((const key *)&places[i])[row];
}

static int sort_rows(void *const *buffers, int64_t begin, int64_t end, const rt_argsort *sort,
                     word *words) {
  int64_t capacity = sort_capacity(sort), length = sort->length, count = sort->count;
  sort_space space = {words + capacity, (uint32_t *)(words + 2 * capacity)};
  bool selects = sort_selects(sort);
  for (; count && sort_inserts(sort) && end - begin > KEY_LANES / 4; begin += KEY_LANES)
    insert_rows(sort, (const key *)buffers[0] + begin * length,
                (int32_t *)buffers[1] + begin * count, MIN(end - begin, KEY_LANES));
  for (int64_t row = begin; count && row < end; row++) {
    const key *keys = (const key *)buffers[0] + row * length;
    int32_t *positions = (int32_t *)buffers[1] + row * count;
    if (selects) {
      select_least(sort, keys, words, space);
    } else {
      for (int64_t i = 0; i < length; i++) words[i] = word_at(keys, i);
      sort_keys(keys, words, length, space);
    }
    for (int64_t i = 0; i < count; i++) positions[i] = word_position(words[i]);
  }
  return 0;
}
