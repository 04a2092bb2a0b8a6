// The handlers of steps, built once for each instruction set.
#include <math.h>

#include "jit/interpreter/registers.h"
#include "jit/interpreter/variants.h"
#include "runtime/gamma.h"

enum { CURRENT_ROUNDING = 4 };

#ifdef __AVX512F__
#define EXTREME_f32(x, y, selector)                                                                \
  __builtin_ia32_rangeps512_mask(x, y, selector, x, 0xffff, CURRENT_ROUNDING)
#define EXTREME_f64(x, y, selector)                                                                \
  __builtin_ia32_rangepd512_mask(x, y, selector, x, 0xff, CURRENT_ROUNDING)
#define LEAST(F, U, x, y) EXTREME_##F(x, y, 4)
#define MOST(F, U, x, y) EXTREME_##F(x, y, 5)
#else
// The two orders of a comparison disagree only on zeros of both signs, and on NaN.
#define FIRST_IF(F, U, x, before, y) (U##_register)(WHERE(F, x before y) ? (x) : (y))
#define LEAST(F, U, x, y) (F##_register)(FIRST_IF(F, U, x, <, y) | FIRST_IF(F, U, y, <, x))
#define MOST(F, U, x, y) (F##_register)(FIRST_IF(F, U, x, >, y) & FIRST_IF(F, U, y, >, x))
#endif
#define UNLESS_NAN(F, result) (WHERE(F, (x != x) | (y != y)) ? (F##_register)(F)NAN : (result))

#define MASK(T, bits) MASK_OF(T, (bits) >> i * LANES(T))

// Runs `action` for each register, with the operands as x, y and z.
#define WITH_OPERANDS(T, count, x_source, y_source, z_source, action)                              \
  FETCH(first, T, count, 0, x_source);                                                             \
  FETCH(second, T, count, 1, y_source);                                                            \
  FETCH(third, T, count, 2, z_source);                                                             \
  EACH_REGISTER(count) {                                                                           \
    __attribute__((unused)) T##_register x = (T##_register)first.at[i],                            \
                                         y = (T##_register)second.at[i],                           \
                                         z = (T##_register)third.at[i];                            \
    action;                                                                                        \
  }

#define DEFINE_LANEWISE(name, count, x_source, y_source, z_source, T, result)                      \
  HANDLER(name, {                                                                                  \
    WITH_OPERANDS(T, count, x_source, y_source, z_source, r.at[i] = (any_register)(result));       \
    keep(frame, s->out, &r, count);                                                                \
  })

#define DEFINE_COMPARE(name, count, x_source, y_source, z_source, T, result)                       \
  HANDLER(name, {                                                                                  \
    u64 bits = 0;                                                                                  \
    WITH_OPERANDS(T, count, x_source, y_source, z_source,                                          \
                  bits |= T##_bits_of(WHERE(T, result)) << i * LANES(T));                          \
    if (__builtin_expect(s->first_lane, 0))                                                        \
      bits = bits << s->first_lane | (SCALAR(u64, s->out) & low_bits(s->first_lane));              \
    SCALAR(u64, s->out) = bits;                                                                    \
  })

// With a mask, the address may lie anywhere, so it is not pointer arithmetic.
#define ELEMENT(T, offset) ((T *)((uintptr_t)buffers[s->immediate] + (u64)(offset) * sizeof(T)))
#define ADDRESS(T) ELEMENT(T, SCALAR(u64, s->in[0]) + SCALAR(u64, s->in[1]) + s->first_lane)

// Worth asking only where masks are slow.
#define IS_FULL(T, count, bits) (VECTOR_BYTES < 64 && (bits) == low_bits((count) * LANES(T)))

#define DEFINE_ACCESSES(count, TYPE, T)                                                            \
  HANDLER(LOAD_##TYPE##_##count, {                                                                 \
    const any_register *from = (const any_register *)ADDRESS(T);                                   \
    EACH_REGISTER(count) r.at[i] = from[i];                                                        \
    keep(frame, s->out, &r, count);                                                                \
  });                                                                                              \
  HANDLER(STORE_##TYPE##_##count, {                                                                \
    FETCH(value, T, count, 3, FROM_ANY);                                                           \
    any_register *to = (any_register *)ADDRESS(T);                                                 \
    EACH_REGISTER(count) to[i] = value.at[i];                                                      \
  });                                                                                              \
  HANDLER(masked_load_##TYPE##_##count, {                                                          \
    const T *from = ADDRESS(T);                                                                    \
    u64 bits = ACTIVE_BITS(2);                                                                     \
    if (IS_FULL(T, count, bits))                                                                   \
      EACH_REGISTER(count) r.at[i] = ((const any_register *)from)[i];                              \
    else                                                                                           \
      EACH_REGISTER(count)                                                                         \
    r.at[i] =                                                                                      \
        (any_register)__builtin_masked_load(MASK(T, bits), from + i * LANES(T), (T##_register)0);  \
    keep(frame, s->out, &r, count);                                                                \
  });                                                                                              \
  HANDLER(masked_store_##TYPE##_##count, {                                                         \
    FETCH(value, T, count, 3, FROM_ANY);                                                           \
    T *to = ADDRESS(T);                                                                            \
    u64 bits = ACTIVE_BITS(2);                                                                     \
    if (IS_FULL(T, count, bits))                                                                   \
      EACH_REGISTER(count)((any_register *)to)[i] = value.at[i];                                   \
    else                                                                                           \
      EACH_REGISTER(count)                                                                         \
    __builtin_masked_store(MASK(T, bits), (T##_register)value.at[i], to + i * LANES(T));           \
  });

#define INDEXED(T, I) *ELEMENT(T, SCALAR(u64, s->in[0]) + (u64)LANE(I, s->in[1], lane))
#define DEFINE_INDEXED_ACCESSES(TYPE, T, I)                                                        \
  HANDLER(gather_##TYPE##_##I, EACH_ACTIVE_LANE(2) LANE(T, s->out, lane) = INDEXED(T, I));         \
  HANDLER(scatter_##TYPE##_##I, EACH_ACTIVE_LANE(2) INDEXED(T, I) = LANE(T, s->in[3], lane))

#define MOVES(TYPE, T)                                                                             \
  EACH_WIDTH(TYPE, DEFINE_ACCESSES, TYPE, T);                                                      \
  DEFINE_INDEXED_ACCESSES(TYPE, T, i32);                                                           \
  DEFINE_INDEXED_ACCESSES(TYPE, T, i64);                                                           \
  HANDLER(scalar_LOAD_##TYPE, SCALAR(u64, s->out) = OWN_BITS(2) & 1 ? *ADDRESS(T) : 0);            \
  HANDLER(scalar_STORE_##TYPE, if (OWN_BITS(2) & 1) ADDRESS(T)[0] = SCALAR(T, s->in[3]));          \
  HANDLER(permute_##TYPE, {                                                                        \
    typedef VECTOR_OF(u8, LANES(T)) bytes;                                                         \
    FETCH(source, T, 1, 0, FROM_ANY);                                                              \
    FETCH(rest, T, 1, 1, FROM_ANY);                                                                \
    T##_register picks = __builtin_convertvector(*(bytes *)s->permutation->picks, T##_register);   \
    T##_register picked = __builtin_shufflevector((T##_register)source.at[0], picks);              \
    T##_mask chosen = MASK_OF(T, s->permutation->chosen);                                          \
    r.at[0] = (any_register)(chosen ? picked : (T##_register)rest.at[0]);                          \
    keep(frame, s->out, &r, 1);                                                                    \
  })

// As many lanes at a time as the wider type has in a register.
#define DEFINE_CONVERSION(name, From, To)                                                          \
  HANDLER(name, {                                                                                  \
    enum { COUNT = sizeof(From) > sizeof(To) ? LANES(From) : LANES(To) };                          \
    typedef VECTOR_OF(From, COUNT) source;                                                         \
    typedef VECTOR_OF(To, COUNT) result;                                                           \
    place in = s->in[0], out = s->out;                                                             \
    _Pragma("nounroll") for (int i = 0, lanes = s->lanes; i * COUNT < lanes; i++) {                \
      source x = in < 0 ? (source)SCALAR(From, in) : ((source *)(frame + in))[i];                  \
      result y = __builtin_convertvector(x, result);                                               \
      if (out < 0)                                                                                 \
        SCALAR(To, out) = y[0];                                                                    \
      else                                                                                         \
        ((result *)(frame + out))[i] = y;                                                          \
    }                                                                                              \
  })

#define LANEWISE(OPCODE, TYPE, T, operands, result)                                                \
  DEFINE_VARIANTS(TYPE, OPCODE##_##TYPE, operands, DEFINE_LANEWISE, T, result)
#define COMPARE(OPCODE, TYPE, T, result)                                                           \
  DEFINE_VARIANTS(TYPE, OPCODE##_##TYPE, 2, DEFINE_COMPARE, T, result)
#define ON_SCALARS(OPCODE, TYPE, T, result)                                                        \
  HANDLER(scalar_##OPCODE##_##TYPE, {                                                              \
    __attribute__((unused)) T x = SCALAR(T, s->in[0]), y = SCALAR(T, s->in[1]),                    \
                              z = SCALAR(T, s->in[2]);                                             \
    SCALAR(T, s->out) = (result);                                                                  \
  })
#define BY_LANE(OPCODE, TYPE, T, result)                                                           \
  HANDLER(                                                                                         \
      by_lane_##OPCODE##_##TYPE, EACH_ACTIVE_LANE(2) {                                             \
        __attribute__((unused)) T x = LANE(T, s->in[0], lane), y = LANE(T, s->in[1], lane);        \
        LANE(T, s->out, lane) = (T)(result);                                                       \
      })
#define CONVERSION(is_unsigned, FROM, From, TO, To)                                                \
  DEFINE_CONVERSION(convert_##From##_##To, From, To)
#include "jit/interpreter/handlers.def"

#if defined(__F16C__) || defined(__aarch64__)
#define HAS_HALF
DEFINE_CONVERSION(from_half, _Float16, f32)
DEFINE_CONVERSION(to_half, f32, _Float16)
#endif

#define ARGUMENTS_1 x
#define ARGUMENTS_2 x, y

static f32 call_f32(vec_function function, f32 x, f32 y) {
  switch (function) {
#define FUNCTION(NAME, name, operands)                                                             \
  case VEC_CALL_##NAME: return name##f(ARGUMENTS_##operands);
#include "vector/functions.def"
  }
}

static f64 call_f64(vec_function function, f64 x, f64 y) {
  switch (function) {
#define FUNCTION(NAME, name, operands)                                                             \
  case VEC_CALL_##NAME: return name(ARGUMENTS_##operands);
#include "vector/functions.def"
  }
}

#define DEFINE_CALL(TYPE, T)                                                                       \
  HANDLER(by_lane_CALL_##TYPE,                                                                     \
          EACH_ACTIVE_LANE(2) LANE(T, s->out, lane) =                                              \
              call_##T(s->immediate, LANE(T, s->in[0], lane), LANE(T, s->in[1], lane)))
DEFINE_CALL(F32, f32)
DEFINE_CALL(F64, f64)

HANDLER(permute_BOOL, {
  u64 source = SCALAR(u64, s->in[0]), bits = 0;
  for (int lane = 0; lane < s->lanes; lane++)
    bits |= (source >> s->permutation->picks[lane] & 1) << lane;
  SCALAR(u64, s->out) = (bits & s->permutation->chosen) | SCALAR(u64, s->in[1]);
})

// Operands: the first count or the step, and the end.
HANDLER(loop, {
  SCALAR(i64, s->out) = SCALAR(i64, s->in[0]);
  if (SCALAR(i64, s->out) >= SCALAR(i64, s->in[1])) s += s->distance;
})

HANDLER(repeat, {
  SCALAR(u64, s->out) += SCALAR(u64, s->in[0]);
  if (SCALAR(i64, s->out) < SCALAR(i64, s->in[1])) s += s->distance;
})

HANDLER(leave_unless, if (!(SCALAR(u64, s->in[0]) & 1)) s += s->distance)

static void stop(HANDLER_PARAMETERS) {
  (void)s, (void)frame, (void)buffers, (void)r0, (void)r1, (void)r2, (void)r3;
}

static void run(const step *steps, char *frame, void *const *buffers) {
  ((void (*)(HANDLER_PARAMETERS))steps->handler)(steps, frame, buffers, 0, 0, 0, 0);
}

#define LANEWISE(OPCODE, TYPE, ...)                                                                \
  .lanewise[VEC_##OPCODE][VEC_##TYPE] = VARIANTS(TYPE, OPCODE##_##TYPE),
#define COMPARE LANEWISE
#define ON_SCALARS(OPCODE, TYPE, ...)                                                              \
  .scalar[VEC_##OPCODE][VEC_##TYPE] = (step_handler)scalar_##OPCODE##_##TYPE,
#define BY_LANE(OPCODE, TYPE, ...)                                                                 \
  .by_lane[VEC_##OPCODE][VEC_##TYPE] = (step_handler)by_lane_##OPCODE##_##TYPE,
#define CONVERSION(is_unsigned, FROM, From, TO, To)                                                \
  .convert[is_unsigned][VEC_##FROM][VEC_##TO] = (step_handler)convert_##From##_##To,
#define MOVES(TYPE, T)                                                                             \
  .lanewise[VEC_LOAD][VEC_##TYPE] = WIDTHS(TYPE, LOAD_##TYPE),                                     \
  .lanewise[VEC_STORE][VEC_##TYPE] = WIDTHS(TYPE, STORE_##TYPE),                                   \
  .masked_load[VEC_##TYPE] = WIDTHS(TYPE, masked_load_##TYPE),                                     \
  .masked_store[VEC_##TYPE] = WIDTHS(TYPE, masked_store_##TYPE),                                   \
  .scalar[VEC_LOAD][VEC_##TYPE] = (step_handler)scalar_LOAD_##TYPE,                                \
  .scalar[VEC_STORE][VEC_##TYPE] = (step_handler)scalar_STORE_##TYPE,                              \
  .permute[VEC_##TYPE] = (step_handler)permute_##TYPE,                                             \
  .gather[0][VEC_##TYPE] = (step_handler)gather_##TYPE##_i32,                                      \
  .gather[1][VEC_##TYPE] = (step_handler)gather_##TYPE##_i64,                                      \
  .scatter[0][VEC_##TYPE] = (step_handler)scatter_##TYPE##_i32,                                    \
  .scatter[1][VEC_##TYPE] = (step_handler)scatter_##TYPE##_i64,

static const step_handlers handlers = {
    .register_bytes = VECTOR_BYTES,
    .run = run,
    .by_lane[VEC_CALL][VEC_F32] = (step_handler)by_lane_CALL_F32,
    .by_lane[VEC_CALL][VEC_F64] = (step_handler)by_lane_CALL_F64,
    .permute[VEC_BOOL] = (step_handler)permute_BOOL,
#ifdef HAS_HALF
    .from_half = (step_handler)from_half,
    .to_half = (step_handler)to_half,
#endif
    .loop = (step_handler)loop,
    .repeat = (step_handler)repeat,
    .leave_unless = (step_handler)leave_unless,
    .stop = (step_handler)stop,
#include "jit/interpreter/handlers.def"
};

const step_handlers *VARIANT(get_step_handlers)(void) { return &handlers; }
