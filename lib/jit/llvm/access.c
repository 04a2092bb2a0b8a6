// Loads and stores, whole, masked and indexed, as each target does them best.
#include "jit/llvm/translator.h"
#include "support/numbers.h"

// The scalar that a mask has in every lane, or NULL.
static LLVMValueRef uniform_mask(translator *t, vec mask) {
  if (!mask) return NULL;
  if (at(t, mask)->opcode == VEC_SPLAT) return t->values[at(t, mask)->in[0]];
  return at(t, mask)->lanes == 1 ? t->values[mask] : NULL;
}

// Loads, unless there is a value to store.
static LLVMValueRef plain_access(translator *t, const vec_instruction *it, LLVMValueRef address,
                                 LLVMValueRef stored) {
  if (stored) {
    aligned(LLVMBuildStore(t->b, llvm_slice(t->m, stored, 0, it->lanes, it->lanes), address), it);
    return NULL;
  }
  LLVMTypeRef type = llvm_type(t->m, it->type, 1);
  if (it->lanes > 1) type = LLVMVectorType(type, (unsigned)it->lanes);
  LLVMValueRef loaded = aligned(LLVMBuildLoad2(t->b, type, address, ""), it);
  return llvm_slice(t->m, loaded, 0, it->lanes, (int)next_power_of_two(it->lanes));
}

static bool is_avx2_load(const translator *t, const vec_instruction *it) {
  return t->m->machine->target.isa == RT_ISA_AVX2 && it->opcode == VEC_LOAD &&
         vec_type_size(it->type) >= 4;
}

// Of integers like those of the mask. Only the first `used` lanes can be set.
static LLVMValueRef avx2_masked_load(translator *t, LLVMValueRef address, LLVMValueRef mask,
                                     int size, int used) {
  int lanes = llvm_lanes(mask), half = lanes / 2, whole = MAX(lanes, 16 / size);
  if (used <= 0) return LLVMConstNull(LLVMTypeOf(mask));
  if (lanes * size > 32) {
    LLVMValueRef halves[2];
    LLVMTypeRef element = LLVMGetElementType(LLVMTypeOf(mask));
    for (int i = 0, first = 0; i < 2; i++, first += half)
      halves[i] = avx2_masked_load(t, element_at(t, element, address, index_constant(t, first)),
                                   llvm_slice(t->m, mask, first, half, half), size, used - first);
    return llvm_join(t->m, halves[0], halves[1]);
  }
  const char *name = job_format(t->m->job, "llvm.x86.avx2.maskload.%c%s", size == 4 ? 'd' : 'q',
                                whole * size == 32 ? ".256" : "");
  mask = llvm_slice(t->m, mask, 0, lanes, whole);
  return llvm_slice(t->m, llvm_intrinsic(t->m, name, NULL, 0, OPERANDS(address, mask)), 0, lanes,
                    lanes);
}

static LLVMValueRef masked_access(translator *t, const vec_instruction *it, LLVMValueRef address,
                                  LLVMValueRef stored, LLVMValueRef mask) {
  LLVMTypeRef type = llvm_type(t->m, it->type, it->lanes);
  bool is_indexed = llvm_lanes(address) > 1;
  // LLVM 22 can turn a register of its own masked load, with no lane set, into a plain load.
  if (is_avx2_load(t, it) && !LLVMIsConstant(mask)) {
    LLVMValueRef loaded = avx2_masked_load(t, address, widened(t, mask, it->type),
                                           vec_type_size(it->type), it->lanes);
    return LLVMBuildBitCast(t->b, loaded, type, "");
  }
  LLVMValueRef call =
      stored ? llvm_intrinsic(t->m, is_indexed ? "llvm.masked.scatter" : "llvm.masked.store",
                              OVERLOADS(type, LLVMTypeOf(address)), OPERANDS(stored, address, mask))
             : llvm_intrinsic(t->m, is_indexed ? "llvm.masked.gather" : "llvm.masked.load",
                              OVERLOADS(type, LLVMTypeOf(address)),
                              OPERANDS(address, mask, LLVMConstNull(type)));
  LLVMSetInstrParamAlignment(call, stored ? 2 : 1, (unsigned)vec_type_size(it->type));
  return stored ? NULL : call;
}

// AVX2 can mask wide elements, though AMD's stores are slow. The rest go one lane at a time.
static bool is_slow_with_mask(const translator *t, const vec_instruction *it) {
  return !t->m->machine->target.has_masks && !is_avx2_load(t, it);
}

// Masks come from bounds, so away from the edges they are full.
static LLVMValueRef plain_access_if_full(translator *t, const vec_instruction *it,
                                         LLVMValueRef address, LLVMValueRef stored,
                                         LLVMValueRef mask) {
  LLVMValueRef full = mask_as_bits(t, active_lanes(t, 0, it));
  LLVMValueRef is_full = LLVMBuildICmp(t->b, LLVMIntEQ, mask_as_bits(t, mask), full, "");
  llvm_branch branch = llvm_if(t->m, is_full, false);
  LLVMValueRef whole = plain_access(t, it, address, stored);
  llvm_else(t->m, &branch);
  return llvm_end_if(t->m, branch, masked_access(t, it, address, stored, mask), whole);
}

typedef struct {
  int first, count;
} lane_run;

// The lanes that a constant mask sets, if they are neighbours; otherwise none.
static lane_run run_of(const translator *t, const vec_instruction *table) {
  const int64_t *is_set = t->code->pool + table->immediate;
  lane_run run = {0};
  for (int lane = 0; lane < table->lanes; lane++) {
    if (!is_set[lane]) continue;
    if (!run.count) run.first = lane;
    if (lane != run.first + run.count++) return (lane_run){0};
  }
  return run;
}

static LLVMValueRef access_run(translator *t, const vec_instruction *it, LLVMValueRef address,
                               LLVMValueRef stored, lane_run run) {
  vec_instruction part = *it;
  part.lanes = run.count;
  address = element_at(t, llvm_type(t->m, it->type, 1), address, index_constant(t, run.first));
  if (stored)
    return plain_access(t, &part, address,
                        llvm_slice(t->m, stored, run.first, run.count, run.count));
  LLVMValueRef loaded = plain_access(t, &part, address, NULL);
  if (run.count == 1) loaded = llvm_splat(t->m, loaded, 2);
  int64_t picks[VEC_MAX_LANES];
  int lanes = (int)next_power_of_two(it->lanes);
  for (int lane = 0; lane < lanes; lane++)
    picks[lane] =
        lane >= run.first && lane < run.first + run.count ? lane - run.first : llvm_lanes(loaded);
  return llvm_shuffle(t->m, loaded, LLVMConstNull(LLVMTypeOf(loaded)), picks, lanes);
}

// Left to itself, LLVM would add up the addresses as vectors, and then take those apart.
static LLVMValueRef access_each_lane(translator *t, const vec_instruction *it, LLVMValueRef start,
                                     LLVMValueRef offsets, LLVMValueRef stored) {
  LLVMTypeRef element = llvm_type(t->m, it->type, 1);
  LLVMValueRef loaded = stored ? NULL : LLVMConstNull(llvm_type(t->m, it->type, it->lanes));
  for (int i = 0; i < it->lanes; i++) {
    LLVMValueRef lane = index_constant(t, i);
    LLVMValueRef address =
        element_at(t, element, start, LLVMBuildExtractElement(t->b, offsets, lane, ""));
    if (stored)
      LLVMBuildStore(t->b, LLVMBuildExtractElement(t->b, stored, lane, ""), address);
    else
      loaded = LLVMBuildInsertElement(t->b, loaded, LLVMBuildLoad2(t->b, element, address, ""),
                                      lane, "");
  }
  return loaded;
}

static LLVMValueRef access_lanes(translator *t, const vec_instruction *it, vec mask) {
  bool is_store = it->opcode == VEC_STORE || it->opcode == VEC_SCATTER;
  LLVMValueRef stored = is_store ? t->values[it->in[2]] : NULL;
  vec lane_offsets = it->in[is_store ? 3 : 2];
  LLVMTypeRef element = llvm_type(t->m, it->type, 1);
  LLVMValueRef address = element_at(t, element, t->buffers[it->immediate], t->values[it->in[0]]);
  if (lane_offsets && !mask && it->lanes > 1 && !t->m->machine->target.has_masks)
    return access_each_lane(t, it, address, t->values[lane_offsets], stored);
  if (lane_offsets) address = element_at(t, element, address, t->values[lane_offsets]);
  bool is_odd = it->lanes != next_power_of_two(it->lanes);
  if (mask && !lane_offsets && is_slow_with_mask(t, it)) {
    if (at(t, mask)->opcode != VEC_TABLE)
      return plain_access_if_full(t, it, address, stored, active_lanes(t, mask, it));
    lane_run run = run_of(t, at(t, mask));
    if (run.count) return access_run(t, it, address, stored, run);
  }
  if (mask || llvm_lanes(address) > 1 || (is_odd && t->m->machine->target.has_masks))
    return masked_access(t, it, address, stored, active_lanes(t, mask, it));
  return plain_access(t, it, address, stored);
}

LLVMValueRef llvm_access(translator *t, const vec_instruction *it) {
  LLVMValueRef condition = uniform_mask(t, it->in[1]);
  vec rest = 0;
  // A scatter's tail has both a constant mask and a test of the window.
  const vec_instruction *both = at(t, it->in[1]);
  for (int i = 0; it->in[1] && both->opcode == VEC_AND && !condition && i < 2; i++) {
    rest = both->in[!i];
    if (at(t, rest)->opcode == VEC_TABLE) condition = uniform_mask(t, both->in[i]);
  }
  if (!condition) return access_lanes(t, it, it->in[1]);
  llvm_branch branch = llvm_if(t->m, condition, false);
  LLVMValueRef loaded = access_lanes(t, it, rest);
  return llvm_end_if(t->m, branch, loaded, LLVMConstNull(llvm_type(t->m, it->type, it->lanes)));
}
