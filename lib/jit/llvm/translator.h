// The state of one function's translation to LLVM, and how it holds masks.
#pragma once

#include "jit/llvm/values.h"
#include "runtime/routine.h"

typedef struct {
  LLVMBasicBlockRef before, header, after;
} open_loop;

typedef struct {
  llvm_module *m;
  LLVMBuilderRef b;
  const vec_code *code;
  LLVMValueRef function, *values;
  LLVMValueRef buffers[RT_MAX_BUFFERS];
  LLVMValueRef lanes_in_memory[3]; // a CALL's operands and result
  LIST(open_loop) loops;
} translator;

static inline const vec_instruction *at(const translator *t, vec v) {
  return &t->code->instructions[v];
}

static inline LLVMValueRef index_constant(translator *t, int64_t n) {
  return llvm_constant(t->m, VEC_I64, 1, n);
}

static inline LLVMValueRef element_at(translator *t, LLVMTypeRef element, LLVMValueRef start,
                                      LLVMValueRef offset) {
  return LLVMBuildGEP2(t->b, element, start, &offset, 1, "");
}

// Without registers for masks, LLVM packs a vector of bools into narrow lanes and out again at each
// step. So there a mask is held as integers of all ones or none, as wide as what was compared.
static inline bool is_wide_mask(const translator *t, const vec_instruction *it) {
  return it->type == VEC_BOOL && it->lanes > 1 && !t->m->machine->target.has_masks;
}

static inline LLVMValueRef widened(translator *t, LLVMValueRef mask, vec_type like) {
  int size = like == VEC_BOOL ? 4 : vec_type_size(like);
  LLVMTypeRef type = llvm_type(t->m, VEC_I8 + __builtin_ctz((unsigned)size), llvm_lanes(mask));
  return LLVMBuildIntCast2(t->b, mask, type, true, "");
}

// For an instruction on elements of that type. A mask is a vector of bools again.
static inline LLVMValueRef operand_for(translator *t, vec v, vec_type user) {
  if (!is_wide_mask(t, at(t, v))) return t->values[v];
  LLVMValueRef wide = widened(t, t->values[v], user);
  return LLVMBuildICmp(t->b, LLVMIntSLT, wide, LLVMConstNull(LLVMTypeOf(wide)), "");
}

// Leaves out the padding too.
static inline LLVMValueRef active_lanes(translator *t, vec mask, const vec_instruction *it) {
  LLVMValueRef all =
      mask ? operand_for(t, mask, it->type) : llvm_constant(t->m, VEC_BOOL, it->lanes, true);
  return llvm_slice(t->m, all, 0, it->lanes, llvm_lanes(all));
}

static inline LLVMValueRef mask_as_bits(translator *t, LLVMValueRef mask) {
  LLVMTypeRef bits = LLVMIntTypeInContext(t->m->context, (unsigned)llvm_lanes(mask));
  return LLVMBuildBitCast(t->b, mask, bits, "");
}

static inline LLVMValueRef aligned(LLVMValueRef access, const vec_instruction *it) {
  LLVMSetAlignment(access, (unsigned)vec_type_size(it->type));
  return access;
}

// A load, store, gather or scatter.
LLVMValueRef llvm_access(translator *t, const vec_instruction *it);
