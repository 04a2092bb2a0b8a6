#include "jit/llvm/translate.h"

#include <string.h>

#include "jit/llvm/arithmetic.h"
#include "jit/llvm/translator.h"
#include "support/numbers.h"

static LLVMValueRef translate_shuffle(translator *t, const vec_instruction *it) {
  int width = at(t, it->in[0])->lanes, padded = (int)next_power_of_two(it->lanes);
  LLVMValueRef sources[2] = {operand_for(t, it->in[0], it->type),
                             operand_for(t, it->in[it->in[1] ? 1 : 0], it->type)};
  for (int i = 0; i < 2 && width == 1; i++) sources[i] = llvm_splat(t->m, sources[i], 2);
  int64_t picks[VEC_MAX_LANES] = {0};
  for (int lane = 0; lane < padded; lane++) {
    int64_t pick = lane < it->lanes ? t->code->pool[it->immediate + lane] : -1;
    picks[lane] = pick < width ? pick : pick - width + llvm_lanes(sources[0]);
  }
  return llvm_shuffle(t->m, sources[0], sources[1], picks, padded);
}

static const struct {
  const char *for_f32, *for_f64;
  unsigned operands;
} libm[] = {
#define FUNCTION(NAME, name, operands) {#name "f", #name, operands},
#include "vector/functions.def"
};

// As a builtin, LLVM would rewrite the call, and could round it differently.
static LLVMValueRef call_libm(translator *t, const vec_instruction *it, LLVMValueRef *operands) {
  const char *name =
      it->type == VEC_F32 ? libm[it->immediate].for_f32 : libm[it->immediate].for_f64;
  unsigned count = libm[it->immediate].operands;
  LLVMTypeRef element = llvm_type(t->m, it->type, 1);
  LLVMTypeRef type = LLVMFunctionType(element, (LLVMTypeRef[]){element, element}, count, false);
  LLVMValueRef function = llvm_import(t->m, name, type);
  LLVMValueRef call = LLVMBuildCall2(t->b, type, function, operands, count, "");
  unsigned nobuiltin = LLVMGetEnumAttributeKindForName("nobuiltin", strlen("nobuiltin"));
  LLVMAddCallSiteAttribute(call, LLVMAttributeFunctionIndex,
                           LLVMCreateEnumAttribute(t->m->context, nobuiltin, 0));
  return call;
}

// A loop over the set bits of `lanes`, of which there is at least one.
static void call_for_lanes(translator *t, const vec_instruction *it, LLVMValueRef lanes) {
  LLVMTypeRef element = llvm_type(t->m, it->type, 1);
  LLVMBasicBlockRef before = LLVMGetInsertBlock(t->b), after = llvm_block(t->m);
  LLVMBasicBlockRef body = llvm_block(t->m);
  LLVMBuildBr(t->b, body);
  LLVMPositionBuilderAtEnd(t->b, body);
  LLVMValueRef left = llvm_phi(t->m, lanes, before), operands[2] = {0};
  LLVMValueRef lane = llvm_intrinsic(t->m, "llvm.cttz", OVERLOADS(LLVMTypeOf(left)),
                                     OPERANDS(left, llvm_constant(t->m, VEC_BOOL, 1, true)));
  for (int i = 0; i < 2 && it->in[i]; i++)
    operands[i] =
        LLVMBuildLoad2(t->b, element, element_at(t, element, t->lanes_in_memory[i], lane), "");
  LLVMValueRef result = call_libm(t, it, operands);
  LLVMBuildStore(t->b, result, element_at(t, element, t->lanes_in_memory[2], lane));
  LLVMValueRef rest =
      LLVMBuildAnd(t->b, left, LLVMBuildSub(t->b, left, index_constant(t, 1), ""), "");
  llvm_phi_add(t->m, left, rest);
  LLVMBuildCondBr(t->b, LLVMBuildIsNotNull(t->b, rest, ""), body, after);
  LLVMPositionBuilderAtEnd(t->b, after);
}

static LLVMValueRef translate_call(translator *t, const vec_instruction *it) {
  LLVMTypeRef type = llvm_type(t->m, it->type, it->lanes);
  LLVMValueRef otherwise = it->in[3] ? t->values[it->in[3]] : LLVMConstNull(type);
  LLVMValueRef bits = mask_as_bits(t, active_lanes(t, it->in[2], it));
  LLVMValueRef lanes = LLVMBuildZExtOrBitCast(t->b, bits, llvm_type(t->m, VEC_I64, 1), "");
  llvm_branch branch = llvm_if(t->m, LLVMBuildIsNotNull(t->b, bits, ""), it->in[2]);
  for (int i = 0; i < 2 && it->in[i]; i++)
    aligned(LLVMBuildStore(t->b, t->values[it->in[i]], t->lanes_in_memory[i]), it);
  aligned(LLVMBuildStore(t->b, otherwise, t->lanes_in_memory[2]), it);
  call_for_lanes(t, it, lanes);
  LLVMValueRef results = aligned(LLVMBuildLoad2(t->b, type, t->lanes_in_memory[2], ""), it);
  return llvm_end_if(t->m, branch, results, otherwise);
}

static void leave_unless(translator *t, LLVMValueRef condition) {
  LLVMBasicBlockRef rest = llvm_block(t->m);
  LLVMBuildCondBr(t->b, condition, rest, t->loops.at[t->loops.count - 1].after);
  LLVMPositionBuilderAtEnd(t->b, rest);
}

// The carries are phis of the header, which every way out of the loop has passed.
static LLVMValueRef translate_loop(translator *t, vec v) {
  open_loop loop = {.before = LLVMGetInsertBlock(t->b), .after = llvm_block(t->m)};
  loop.header = llvm_block(t->m);
  PUSH(t->m->job, t->loops, loop);
  LLVMBuildBr(t->b, loop.header);
  LLVMPositionBuilderAtEnd(t->b, loop.header);
  LLVMValueRef counter = llvm_phi(t->m, t->values[at(t, v)->in[0]], loop.before);
  for (vec carry = v + 1; at(t, carry)->opcode == VEC_CARRY; carry++)
    t->values[carry] = llvm_phi(t->m, t->values[at(t, carry)->in[0]], loop.before);
  leave_unless(t, LLVMBuildICmp(t->b, LLVMIntSLT, counter, t->values[at(t, v)->in[1]], ""));
  return counter;
}

static void translate_repeat(translator *t, vec loop) {
  open_loop blocks = t->loops.at[--t->loops.count];
  LLVMValueRef counter = t->values[loop], step = index_constant(t, at(t, loop)->immediate);
  llvm_phi_add(t->m, counter, LLVMBuildNSWAdd(t->b, counter, step, ""));
  LLVMBuildBr(t->b, blocks.header);
  LLVMPositionBuilderAtEnd(t->b, blocks.after);
}

// In the form of `like`, which may be a wide mask of another width.
static LLVMValueRef matching(translator *t, vec v, LLVMValueRef like) {
  if (!is_wide_mask(t, at(t, v))) return t->values[v];
  return LLVMBuildIntCast2(t->b, t->values[v], LLVMTypeOf(like), true, "");
}

static LLVMValueRef translate_logic(translator *t, const vec_instruction *it) {
  LLVMValueRef x = t->values[it->in[0]];
  return llvm_arithmetic(t->m, it, it->type, (LLVMValueRef[]){x, matching(t, it->in[1], x)});
}

static bool picks_coefficient(const translator *t, const vec_instruction *it) {
  return it->opcode == VEC_SELECT && t->m->machine->target.isa == RT_ISA_AVX2 &&
         it->type == VEC_F32 && it->lanes % 8 == 0 && at(t, it->in[1])->opcode == VEC_CONSTANT &&
         at(t, it->in[2])->opcode == VEC_CONSTANT && at(t, it->in[1])->immediate &&
         at(t, it->in[2])->immediate;
}

// A blend takes the units that multiply, and a shuffle does not. A mask indexes lane 3 or lane 0.
static LLVMValueRef look_up(translator *t, const vec_instruction *it, LLVMValueRef mask) {
  int half = llvm_lanes(mask) / 2;
  if (half >= 8)
    return llvm_join(t->m, look_up(t, it, llvm_slice(t->m, mask, 0, half, half)),
                     look_up(t, it, llvm_slice(t->m, mask, half, half, half)));
  int64_t table[8];
  for (int i = 0; i < COUNT_OF(table); i++) table[i] = at(t, it->in[i % 4 ? 1 : 2])->immediate;
  return llvm_intrinsic(t->m, "llvm.x86.avx.vpermilvar.ps.256", NULL, 0,
                        OPERANDS(llvm_table(t->m, VEC_F32, 8, table), mask));
}

static LLVMValueRef translate_arithmetic(translator *t, const vec_instruction *it) {
  if (picks_coefficient(t, it)) return look_up(t, it, widened(t, t->values[it->in[0]], VEC_F32));
  LLVMValueRef in[3];
  for (int i = 0; i < COUNT_OF(in); i++) in[i] = operand_for(t, it->in[i], it->type);
  return llvm_arithmetic(t->m, it, at(t, it->in[0])->type, in);
}

static LLVMValueRef translate_instruction(translator *t, vec v) {
  const vec_instruction *it = at(t, v);
  LLVMValueRef first = t->values[it->in[0]];
  switch (it->opcode) {
  case VEC_CONSTANT: return llvm_constant(t->m, it->type, it->lanes, it->immediate);
  case VEC_TABLE: return llvm_table(t->m, it->type, it->lanes, t->code->pool + it->immediate);
  case VEC_BEGIN: return LLVMGetParam(t->function, 1);
  case VEC_END: return LLVMGetParam(t->function, 2);
  case VEC_SPLAT: return llvm_splat(t->m, first, it->lanes);
  case VEC_SHUFFLE: return translate_shuffle(t, it);
  case VEC_CALL: return translate_call(t, it);
  case VEC_LOAD:
  case VEC_GATHER:
  case VEC_STORE:
  case VEC_SCATTER: return llvm_access(t, it);
  case VEC_LOOP: return translate_loop(t, v);
  case VEC_CARRY: return t->values[v];
  case VEC_LEAVE_UNLESS: leave_unless(t, first); return NULL;
  case VEC_NEXT: llvm_phi_add(t->m, first, matching(t, it->in[1], first)); return NULL;
  case VEC_REPEAT: translate_repeat(t, it->in[0]); return NULL;
  case VEC_AND:
  case VEC_OR:
  case VEC_XOR: return translate_logic(t, it);
  default: return translate_arithmetic(t, it);
  }
}

static LLVMValueRef translate_value(translator *t, vec v) {
  LLVMValueRef result = translate_instruction(t, v);
  bool is_narrow = result && is_wide_mask(t, at(t, v)) &&
                   LLVMTypeOf(result) == llvm_type(t->m, VEC_BOOL, at(t, v)->lanes);
  return is_narrow ? widened(t, result, at(t, at(t, v)->in[0])->type) : result;
}

// What belongs in the first block: the buffers' addresses, and memory on the stack.
static void prepare_for(translator *t, const vec_instruction *it) {
  LLVMTypeRef pointer = llvm_pointer_type(t->m);
  if (it->opcode >= VEC_LOAD && it->opcode <= VEC_SCATTER && !t->buffers[it->immediate]) {
    LLVMValueRef slot =
        element_at(t, pointer, LLVMGetParam(t->function, 0), index_constant(t, it->immediate));
    t->buffers[it->immediate] = LLVMBuildLoad2(t->b, pointer, slot, "");
  }
  for (int i = 0; i < 3 && it->opcode == VEC_CALL && !t->lanes_in_memory[2]; i++)
    t->lanes_in_memory[i] =
        LLVMBuildAlloca(t->b, LLVMArrayType2(llvm_type(t->m, VEC_F64, 1), VEC_MAX_LANES), "");
}

LLVMTypeRef llvm_routine_type(llvm_module *m) {
  LLVMTypeRef pointer = llvm_pointer_type(m), index = llvm_type(m, VEC_I64, 1);
  LLVMTypeRef parameters[] = {pointer, index, index, pointer, pointer};
  return LLVMFunctionType(llvm_type(m, VEC_I32, 1), parameters, COUNT_OF(parameters), false);
}

LLVMValueRef llvm_translate(llvm_module *m, const vec_code *code, const char *name) {
  translator t = {m,
                  m->builder,
                  code,
                  llvm_add_function(m, name, llvm_routine_type(m)),
                  NEW(m->job, LLVMValueRef, code->count),
                  .loops = {NEW(m->job, open_loop, 1), 0, 1}};
  LLVMPositionBuilderAtEnd(t.b, LLVMAppendBasicBlockInContext(m->context, t.function, ""));
  for (vec v = 1; v < code->count; v++) prepare_for(&t, at(&t, v));
  for (vec v = 1; v < code->count; v++) t.values[v] = translate_value(&t, v);
  LLVMBuildRet(t.b, llvm_constant(m, VEC_I32, 1, 0));
  return t.function;
}
