// Fusion in three steps: choose the roots, whose results go to memory; gather roots into groups;
// write each group, with all that it inlines, as a stage. It knows nothing of the CPU.
#pragma once

#include "ops/stage.h"
#include "ops/view.h"

// A stage's code grows with its ops, and each operand and result is a buffer.
enum { MOST_STAGE_OPS = 320, MOST_STAGE_BUFFERS = 56 };

typedef struct node node;
typedef struct group group;

// How a root comes to need a value. With one use, inlining the value computes it once.
typedef struct {
  node *root;
  uint64_t path;   // a hash of the ops on the way that change the index; 0 if there are none
  int copies;      // of the value's code, by unrolling
  bool repeats;    // each element is needed many times
  bool is_several; // there are uses that differ
  int views;       // the most that are inlined in a row, just above the value
} use;

struct node {
  const op *op;
  MlirBlock block;
  // If everything down to the nearest certain roots were inlined; all saturate.
  int cost, leaves, arrays, depth;
  bool is_certain_root, is_root;
  stage_kind kind; // of a root that is not control flow
  use use;
  LIST(const op *) chain; // of an insert that runs in place: the inserts below it that run with it
  int op_count, buffer_count; // of a root, with what it has inlined so far
  struct reads *reads;        // of a root
  int readers;                // the roots outside its group that read it
  group *group;
};

struct group {
  LIST(node *) roots;
  map operands; // the values that it reads from memory
  int position, op_count, buffer_count;
  stage_kind kind;
  bool is_read; // by a later group
};

typedef struct {
  graph *g;
  map nodes;   // by op
  map counted; // the values that each root has counted among its buffers
  map updated; // values that an op is to change in place
  // Roots are chosen from estimates of their buffers. If one ends with more than a stage can have,
  // they are chosen again, and then no tree of several leaves is cheap.
  bool has_crowded_root, spares_buffers;
} fusion;

// NULL for a block's argument.
node *node_of(const fusion *f, value v);

// Whether a stage reads the value from memory, unless the value is its own.
bool is_in_memory(const fusion *f, value v);

// A root that is control flow stays an op of its block. All others become stages.
static inline bool is_control(const node *n) {
  return class_of(n->op) == CLASS_CONTROL && n->kind != STAGE_LOOP;
}

static inline bool inlines_operands(const node *root) {
  return root->kind <= STAGE_UPDATE && !is_control(root);
}

// Of the inserts that run with the root.
static inline const op *lowest_of(const node *root) {
  return root->chain.count ? root->chain.at[root->chain.count - 1] : root->op;
}

// What the root takes only from memory. For one that inlines, these are its first operands.
values memory_operands(const fusion *f, const node *root);

// Whether a while loop can run as one stage, with its tiny arrays in registers.
bool fits_in_registers(graph *g, const op *loop);

void choose_roots(fusion *f);

typedef struct {
  int count;
  group **at;
} groups;

// The block's groups, in the order to run them.
groups gather_groups(fusion *f, MlirBlock block);

// Comes first, for the function's body: finds what each root reads.
void find_reads(fusion *f, MlirBlock block);
