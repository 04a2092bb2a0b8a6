#include "codegen/call.h"

#include <string.h>

#include "ops/fft.h"
#include "ops/host_call.h"
#include "ops/lapack.h"
#include "ops/promote.h"
#include "runtime/fft/fft.h"
#include "runtime/lapack/lapack.h"

// A graph can be read from text, so nothing that a call says of itself is taken on trust.
static void require(graph *g, const op *call, bool holds) {
  if (!holds)
    graph_fail(g, FRIT_ERROR_INVALID, "%s: the call's types and parameters do not agree",
               call->target);
}

// The type that an array had before its complex numbers were split into parts.
static const tensor_type *unsplit(graph *g, const op *call, value v, bool is_complex) {
  const tensor_type *type = type_of(g, v);
  if (!is_complex || !dtype_is(type->dtype, KIND_FLOAT)) return type;
  require(g, call, type->rank && type->shape[type->rank - 1] == 2 && !dtype_is_half(type->dtype));
  return type_get(g, dtype_complex(type->dtype), ints_part(type_shape(type), 0, type->rank - 1));
}

static void check_results(graph *g, const op *call, types expected) {
  require(g, call, call->out.count == expected.count);
  for (int i = 0; i < expected.count; i++)
    require(g, call,
            unsplit(g, call, call->out.at[i], dtype_is(expected.at[i]->dtype, KIND_COMPLEX)) ==
                expected.at[i]);
}

static rt_lapack_array member_of(const tensor_type *type, int batch_rank) {
  const int64_t *extents = type->shape + batch_rank;
  int rank = type->rank - batch_rank;
  return (rt_lapack_array){rank > 0 ? extents[0] : 1, rank > 1 ? extents[1] : 1,
                           dtypes[type->dtype].size, type->dtype == FRIT_I32};
}

static planned_call plan_lapack(graph *g, const op *call, lapack_code code, rt_isa isa,
                                job *keeper) {
  ints all = call->attributes[0], parameters = lapack_parameters(code, all);
  require(g, call, all.count == parameters.count + 1);
  bool is_complex = all.at[parameters.count] == FRIT_C64 || all.at[parameters.count] == FRIT_C128;
  types in = {call->in.count, NEW(g->job, const tensor_type *, call->in.count)};
  for (int i = 0; i < in.count; i++) in.at[i] = unsplit(g, call, call->in.at[i], is_complex);
  types out = lapack_result_types(g, code, in, parameters);
  check_results(g, call, out);
  require(g, call, out.at[0]->count);
  const tensor_type *first = in.at[0];
  int batch_rank = lapack_batch_rank(code, first);
  rt_lapack *lapack = NEW(keeper, rt_lapack, 1);
  *lapack = (rt_lapack){(rt_lapack_routine)code,
                        isa,
                        dtype_is(first->dtype, KIND_COMPLEX),
                        dtype_real(first->dtype) == FRIT_F64,
                        ints_product((ints){batch_rank, first->shape}),
                        {0},
                        in.count,
                        in.count + out.count};
  for (int i = 0; i < parameters.count; i++) lapack->parameters[i] = (int)parameters.at[i];
  for (int i = 0; i < lapack->array_count; i++)
    lapack->arrays[i] = member_of(i < in.count ? in.at[i] : out.at[i - in.count], batch_rank);
  rt_work work = rt_lapack_plan(lapack);
  if (!work.routine)
    graph_fail(g, FRIT_ERROR_UNSUPPORTED, "%s: %s is too large for LAPACK's 32-bit sizes",
               call->target, type_text(g, first));
  return (planned_call){work, lapack, sizeof *lapack};
}

static planned_call plan_fft(graph *g, const op *call, rt_isa isa, job *keeper) {
  require(g, call, call->in.count == 1 && call->attributes[0].count == 2);
  int64_t kind = call->attributes[0].at[0], length = call->attributes[0].at[1];
  const tensor_type *in = unsplit(g, call, call->in.at[0], kind != FFT_REAL_FORWARD);
  check_results(g, call, TYPES(fft_result_type(g, in, kind, length)));
  require(g, call, in->count);
  rt_fft *fft = NEW(keeper, rt_fft, 1);
  *fft =
      (rt_fft){in->count / in->shape[in->rank - 1], length,
               kind == FFT_REAL_FORWARD || kind == FFT_REAL_INVERSE,
               kind == FFT_INVERSE || kind == FFT_REAL_INVERSE, dtype_real(in->dtype) == FRIT_F64};
  job_defer(keeper, rt_fft_release, fft);
  rt_work work = rt_fft_plan(fft, isa);
  if (!work.routine) job_fail(g->job, error_out_of_memory());
  return (planned_call){work, fft, sizeof *fft};
}

typedef struct {
  frit_custom_routine *run;
  frit_custom_arguments arguments;
  const char *name, *place;
} planned_host_call;

// A plan only says that it failed. The routine ran on the thread that is told so.
static _Thread_local struct {
  const planned_host_call *call;
  int status;
} last_failure;

frit_error *host_call_failure(void) {
  return error_format(FRIT_ERROR_HOST, "%sthe custom call @%s failed with status %d",
                      last_failure.call->place, last_failure.call->name, last_failure.status);
}

static int run_host_call(void *const *buffers, int64_t begin, int64_t end, const void *parameters,
                         void *workspace) {
  (void)begin, (void)end;
  const planned_host_call *call = parameters;
  frit_custom_arguments arguments = call->arguments;
  frit_array *arrays = workspace;
  for (int i = 0; i < arguments.operand_count + arguments.result_count; i++) {
    arrays[i] = arguments.operands[i];
    arrays[i].data = buffers[i];
  }
  arguments.operands = arrays, arguments.results = arrays + arguments.operand_count;
  int status = call->run(&arguments);
  if (status) last_failure.call = call, last_failure.status = status;
  return status;
}

// With one row, it never leaves the calling thread.
static planned_call plan_host_call(graph *g, const op *call, job *keeper) {
  const host_routine *routine = host_routine_find(g, call->target);
  planned_host_call *planned = NEW(keeper, planned_host_call, 1);
  *planned = (planned_host_call){routine->run, host_call_arguments(g, call, keeper), routine->name,
                                 job_string(keeper, location_prefix(g))};
  planned->arguments.user = routine->user;
  int64_t workspace = (call->in.count + call->out.count) * (int64_t)sizeof(frit_array);
  return (planned_call){{run_host_call, 1, 1, workspace, 100}, planned, sizeof *planned};
}

planned_call plan_call(graph *g, const op *call, rt_isa isa, job *keeper) {
  lapack_code code = lapack_find(call->target);
  if (code != LAPACK_NONE) return plan_lapack(g, call, code, isa, keeper);
  if (!strcmp(call->target, FFT_TARGET)) return plan_fft(g, call, isa, keeper);
  return plan_host_call(g, call, keeper);
}
