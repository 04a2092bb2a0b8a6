// Finding the function that a call names, and measuring what inlining it would come to.
#include "import/statements.h"
#include "import/translate.h"

// Of calls and regions together. Each level takes under a kilobyte of stack.
enum { MAX_CALL_DEPTH = 128 };

function *find_function(reader *r, span symbol) {
  scanner s = scan(r, symbol);
  expect(&s, "@");
  function *f = map_get(&r->functions, span_key(scan_name(&s)));
  if (!f)
    fail_at(r, symbol.at, FRIT_ERROR_INVALID, SPAN_FORMAT " is not defined",
            SPAN_ARGUMENTS(symbol));
  return f;
}

static span callee_of(const statement *st) {
  if (st->row->translate == translate_call) return attribute_find(st->attributes, "callee|0");
  if (st->row->translate == translate_composite)
    return attribute_find(st->attributes, "decomposition");
  return (span){0};
}

static void measure_region(reader *r, function *owner, const region *body, int depth, int base);

static void measure_function(reader *r, function *f, int depth) {
  f->measure.is_begun = true;
  f->measure.size = f->slot_count;
  measure_region(r, f, f->body, depth, depth);
  f->measure.is_done = true;
}

// Returns how deep the callee goes.
static int measure_call(reader *r, function *caller, span symbol, int depth) {
  function *callee = find_function(r, symbol);
  if (callee->measure.is_begun && !callee->measure.is_done)
    fail_at(r, symbol.at, FRIT_ERROR_UNSUPPORTED, "recursion is not supported; use a while loop");
  if (!callee->measure.is_done && depth < MAX_CALL_DEPTH) measure_function(r, callee, depth + 1);
  if (depth + 1 + callee->measure.depth > MAX_CALL_DEPTH)
    fail_at(r, symbol.at, FRIT_ERROR_UNSUPPORTED, "calls are nested past the limit of %d",
            MAX_CALL_DEPTH);
  caller->measure.size += callee->measure.size;
  if (caller->measure.size > MAX_PROGRAM_SIZE)
    fail_at(r, symbol.at, FRIT_ERROR_UNSUPPORTED,
            "with its calls inlined, the program is past the limit of %d ops and operands",
            (int)MAX_PROGRAM_SIZE);
  return 1 + callee->measure.depth;
}

// `base` is the depth at which the owner was entered.
static void measure_region(reader *r, function *owner, const region *body, int depth, int base) {
  owner->measure.size += body->terminator->operands.count;
  for (const statement *st = body->first; st; st = st->next) {
    owner->measure.size += 1 + st->operands.count;
    span symbol = callee_of(st);
    int below = symbol.at ? measure_call(r, owner, symbol, depth) : 0;
    owner->measure.depth = MAX(owner->measure.depth, depth - base + below);
    for (int i = 0; i < st->regions.count; i++)
      measure_region(r, owner, st->regions.at[i], depth + 1, base);
  }
}

void check_calls(reader *r, function *entry) { measure_function(r, entry, 0); }
