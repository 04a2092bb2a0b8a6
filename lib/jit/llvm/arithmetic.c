#include "jit/llvm/arithmetic.h"

#include <math.h>

#include "support/numbers.h"

// How an instruction is written for integers and for floats, where one thing says it all.
static const struct {
  int on_integers, on_floats; // an LLVMOpcode
  const char *intrinsic;
  int integer_test, float_test; // an LLVMIntPredicate and an LLVMRealPredicate
} spellings[VEC_OPCODE_COUNT] = {
    [VEC_ADD] = {LLVMAdd, LLVMFAdd},
    [VEC_SUB] = {LLVMSub, LLVMFSub},
    [VEC_MUL] = {LLVMMul, LLVMFMul},
    [VEC_DIV] = {LLVMSDiv},
    [VEC_UDIV] = {LLVMUDiv},
    [VEC_AND] = {LLVMAnd},
    [VEC_OR] = {LLVMOr},
    [VEC_XOR] = {LLVMXor},
    [VEC_SHL] = {LLVMShl},
    [VEC_SHR] = {LLVMLShr},
    [VEC_SAR] = {LLVMAShr},
    [VEC_MIN] = {.intrinsic = "llvm.smin"},
    [VEC_MAX] = {.intrinsic = "llvm.smax"},
    [VEC_UMIN] = {.intrinsic = "llvm.umin"},
    [VEC_UMAX] = {.intrinsic = "llvm.umax"},
    [VEC_POPCOUNT] = {.intrinsic = "llvm.ctpop"},
    [VEC_ABS] = {.intrinsic = "llvm.fabs"},
    [VEC_SQRT] = {.intrinsic = "llvm.sqrt"},
    [VEC_FMA] = {.intrinsic = "llvm.fma"},
    [VEC_FLOOR] = {.intrinsic = "llvm.floor"},
    [VEC_CEIL] = {.intrinsic = "llvm.ceil"},
    [VEC_ROUND] = {.intrinsic = "llvm.roundeven"},
    [VEC_EQ] = {.integer_test = LLVMIntEQ, LLVMRealOEQ},
    [VEC_NE] = {.integer_test = LLVMIntNE, LLVMRealUNE},
    [VEC_LT] = {.integer_test = LLVMIntSLT, LLVMRealOLT},
    [VEC_LE] = {.integer_test = LLVMIntSLE, LLVMRealOLE},
    [VEC_ULT] = {.integer_test = LLVMIntULT},
    [VEC_ULE] = {.integer_test = LLVMIntULE},
};

enum { NO_SELECTOR = -1, RANGE_MIN = 4, RANGE_MAX = 5, AROUND_ONE = 15, CURRENT_ROUNDING = 4 };

// An AVX-512 instruction of one float or two. LLVM splits only its own intrinsics into registers.
static LLVMValueRef avx512(llvm_module *m, const char *name, int selector, vec_type type,
                           LLVMValueRef x, LLVMValueRef y) {
  int lanes = llvm_lanes(x), size = vec_type_size(type), half = lanes / 2;
  if (lanes * size > 64) {
    LLVMValueRef halves[2];
    for (int i = 0; i < 2; i++)
      halves[i] = avx512(m, name, selector, type, llvm_slice(m, x, i * half, half, half),
                         y ? llvm_slice(m, y, i * half, half, half) : NULL);
    return llvm_join(m, halves[0], halves[1]);
  }
  int whole = MAX(lanes, 16 / size);
  LLVMValueRef operands[6] = {llvm_slice(m, x, 0, lanes, whole)};
  size_t count = 1;
  if (y) operands[count++] = llvm_slice(m, y, 0, lanes, whole);
  if (selector != NO_SELECTOR) operands[count++] = llvm_constant(m, VEC_I32, 1, selector);
  operands[count++] = operands[0];
  operands[count++] = llvm_constant(m, whole > 8 ? VEC_I16 : VEC_I8, 1, -1);
  if (whole * size == 64) operands[count++] = llvm_constant(m, VEC_I32, 1, CURRENT_ROUNDING);
  const char *intrinsic = job_format(m->job, "llvm.x86.avx512.mask.%s.p%c.%d", name,
                                     type == VEC_F32 ? 's' : 'd', 8 * whole * size);
  return llvm_slice(m, llvm_intrinsic(m, intrinsic, NULL, 0, operands, count), 0, lanes, lanes);
}

// The two orders of a comparison disagree only on zeros of both signs, and on NaN.
static LLVMValueRef extreme_by_both_orders(llvm_module *m, const vec_instruction *it,
                                           LLVMValueRef *in) {
  LLVMBuilderRef b = m->builder;
  bool is_min = it->opcode == VEC_MIN;
  LLVMTypeRef bits = llvm_type(m, it->type == VEC_F32 ? VEC_I32 : VEC_I64, it->lanes);
  LLVMValueRef orders[2];
  for (int i = 0; i < 2; i++) {
    LLVMValueRef wins = LLVMBuildFCmp(b, is_min ? LLVMRealOLT : LLVMRealOGT, in[i], in[1 - i], "");
    orders[i] = LLVMBuildBitCast(b, LLVMBuildSelect(b, wins, in[i], in[1 - i], ""), bits, "");
  }
  LLVMValueRef merged = LLVMBuildBinOp(b, is_min ? LLVMOr : LLVMAnd, orders[0], orders[1], "");
  return LLVMBuildBitCast(b, merged, LLVMTypeOf(in[0]), "");
}

static LLVMValueRef extreme_of_numbers(llvm_module *m, const vec_instruction *it,
                                       LLVMValueRef *in) {
  bool is_min = it->opcode == VEC_MIN;
  if (m->machine->arch == ARCH_AARCH64)
    return llvm_intrinsic(m, is_min ? "llvm.minimum" : "llvm.maximum", OVERLOADS(LLVMTypeOf(in[0])),
                          in, 2);
  if (m->machine->target.isa == RT_ISA_AVX512)
    return avx512(m, "range", is_min ? RANGE_MIN : RANGE_MAX, it->type, in[0], in[1]);
  return extreme_by_both_orders(m, it, in);
}

static LLVMValueRef float_extreme(llvm_module *m, const vec_instruction *it, LLVMValueRef *in) {
  LLVMValueRef are_numbers = LLVMBuildFCmp(m->builder, LLVMRealORD, in[0], in[1], "");
  return LLVMBuildSelect(m->builder, are_numbers, extreme_of_numbers(m, it, in),
                         LLVMConstReal(LLVMTypeOf(in[0]), NAN), "");
}

// Padding could hold a zero, so it takes no part.
static LLVMValueRef integer_quotient(llvm_module *m, const vec_instruction *it, LLVMValueRef *in) {
  LLVMValueRef quotient = LLVMBuildBinOp(m->builder, spellings[it->opcode].on_integers,
                                         llvm_slice(m, in[0], 0, it->lanes, it->lanes),
                                         llvm_slice(m, in[1], 0, it->lanes, it->lanes), "");
  return llvm_slice(m, quotient, 0, it->lanes, llvm_lanes(in[0]));
}

static LLVMOpcode conversion(vec_type from, vec_type to, bool is_signed) {
  if (vec_is_float(from) && vec_is_float(to)) return to > from ? LLVMFPExt : LLVMFPTrunc;
  if (vec_is_float(from)) return is_signed ? LLVMFPToSI : LLVMFPToUI;
  if (vec_is_float(to)) return is_signed ? LLVMSIToFP : LLVMUIToFP;
  return to < from ? LLVMTrunc : is_signed ? LLVMSExt : LLVMZExt;
}

static LLVMValueRef through_half(llvm_module *m, LLVMValueRef x, LLVMOpcode to_half,
                                 LLVMOpcode from_half, LLVMTypeRef type) {
  LLVMTypeRef half = LLVMHalfTypeInContext(m->context);
  if (llvm_lanes(x) > 1) half = LLVMVectorType(half, (unsigned)llvm_lanes(x));
  return LLVMBuildCast(m->builder, from_half, LLVMBuildCast(m->builder, to_half, x, half, ""), type,
                       "");
}

static LLVMValueRef as_spelled(llvm_module *m, vec_opcode opcode, bool is_float, LLVMValueRef *in) {
  LLVMBuilderRef b = m->builder;
  if (spellings[opcode].intrinsic)
    return llvm_intrinsic(m, spellings[opcode].intrinsic, OVERLOADS(LLVMTypeOf(in[0])), in,
                          (size_t)vec_operand_count(opcode));
  if (spellings[opcode].integer_test)
    return is_float ? LLVMBuildFCmp(b, spellings[opcode].float_test, in[0], in[1], "")
                    : LLVMBuildICmp(b, spellings[opcode].integer_test, in[0], in[1], "");
  return LLVMBuildBinOp(b, is_float ? spellings[opcode].on_floats : spellings[opcode].on_integers,
                        in[0], in[1], "");
}

// LLVM 22 takes a lane for zero if it knows both operands to be zero there, as a mask makes them.
// It does not look through a fence.
static LLVMValueRef float_quotient(llvm_module *m, LLVMValueRef *in) {
  LLVMValueRef quotient = LLVMBuildFDiv(m->builder, in[0], in[1], "");
  return llvm_intrinsic(m, "llvm.arithmetic.fence", OVERLOADS(LLVMTypeOf(quotient)),
                        OPERANDS(quotient));
}

LLVMValueRef llvm_arithmetic(llvm_module *m, const vec_instruction *it, vec_type from,
                             LLVMValueRef *in) {
  LLVMTypeRef type = llvm_type(m, it->type, it->lanes);
  bool is_float = vec_is_float(from);
  switch (it->opcode) {
  case VEC_DIV:
  case VEC_UDIV: return is_float ? float_quotient(m, in) : integer_quotient(m, it, in);
  case VEC_MIN:
  case VEC_MAX: return is_float ? float_extreme(m, it, in) : as_spelled(m, it->opcode, false, in);
  case VEC_CLZ:
    return llvm_intrinsic(m, "llvm.ctlz", OVERLOADS(type),
                          OPERANDS(in[0], llvm_constant(m, VEC_BOOL, 1, false)));
  case VEC_NEG: return LLVMBuildFNeg(m->builder, in[0], "");
  case VEC_EXPONENT: return avx512(m, "getexp", NO_SELECTOR, it->type, in[0], NULL);
  case VEC_MANTISSA: return avx512(m, "getmant", AROUND_ONE, it->type, in[0], NULL);
  case VEC_SCALE: return avx512(m, "scalef", NO_SELECTOR, it->type, in[0], in[1]);
  case VEC_SELECT: return LLVMBuildSelect(m->builder, in[0], in[1], in[2], "");
  case VEC_BITCAST: return LLVMBuildBitCast(m->builder, in[0], type, "");
  case VEC_CONVERT:
  case VEC_UCONVERT:
    return LLVMBuildCast(m->builder, conversion(from, it->type, it->opcode == VEC_CONVERT), in[0],
                         type, "");
  case VEC_FROM_HALF: return through_half(m, in[0], LLVMBitCast, LLVMFPExt, type);
  case VEC_TO_HALF: return through_half(m, in[0], LLVMFPTrunc, LLVMBitCast, type);
  default: return as_spelled(m, it->opcode, is_float, in);
  }
}
