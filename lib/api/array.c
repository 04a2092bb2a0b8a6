// Making arrays, and DLPack.
#include <dlpack/dlpack.h>
#include <stdlib.h>

#include "cache/arrays.h"
#include "cache/buffers.h"
#include "support/error.h"

enum { DLPACK_BOOL = 6 }; // newer than the oldest header that frit builds with

static frit_error *check_type(const frit_array *array) {
  const char *fault = array_type_fault(array);
  return fault ? error_format(FRIT_ERROR_INVALID, "an array %s", fault) : NULL;
}

frit_error *frit_array_create(frit_dtype dtype, frit_ints shape, frit_array *array) {
  frit_array type = {NULL, dtype, shape.count, shape.at};
  *array = (frit_array){0};
  frit_error *error = check_type(&type);
  if (error || array_create(dtype, shape.count, shape.at, array_bytes(&type), array)) return error;
  return error_out_of_memory();
}

static uint8_t dlpack_code(frit_dtype dtype) {
  switch (dtypes[dtype].kind) {
  case KIND_BOOL: return DLPACK_BOOL;
  case KIND_SIGNED: return kDLInt;
  case KIND_UNSIGNED: return kDLUInt;
  case KIND_COMPLEX: return kDLComplex;
  default: return dtype == FRIT_BF16 ? kDLBfloat : kDLFloat;
  }
}

static frit_dtype dtype_from_dlpack(DLDataType type) {
  for (frit_dtype dtype = FRIT_BOOL; (int)dtype < DTYPE_END; dtype++)
    if (type.code == dlpack_code(dtype) && type.bits == 8 * dtypes[dtype].size && type.lanes == 1)
      return dtype;
  return 0;
}

static void delete_tensor(void *held) {
  DLManagedTensor *tensor = held;
  if (tensor->deleter) tensor->deleter(tensor);
}

frit_error *frit_array_from_dlpack(DLManagedTensor *tensor, frit_array *array) {
  const DLTensor *t = &tensor->dl_tensor;
  *array = (frit_array){0};
  if (t->device.device_type != kDLCPU && t->device.device_type != kDLCUDAHost)
    return error_format(FRIT_ERROR_UNSUPPORTED, "the DLPack tensor is not in the CPU's memory");
  frit_array view = {t->data ? (char *)t->data + t->byte_offset : NULL, dtype_from_dlpack(t->dtype),
                     t->ndim, t->shape};
  if (!view.dtype)
    return error_format(FRIT_ERROR_UNSUPPORTED, "frit has no dtype for DLPack's code %d of %d bits",
                        t->dtype.code, t->dtype.bits);
  frit_error *error = check_type(&view);
  if (error) return error;
  array_owner *owner = buffer_allocate(sizeof *owner + (size_t)view.rank * sizeof(int64_t));
  if (!owner) return error_out_of_memory();
  *owner = (array_owner){delete_tensor, tensor};
  for (int i = 0; t->strides && i < view.rank; i++)
    owner->numbers[i] = t->strides[i] * dtypes[view.dtype].size;
  view.strides = t->strides ? owner->numbers : NULL;
  view.owner = owner;
  *array = view;
  return NULL;
}

typedef struct {
  DLManagedTensor managed;
  int64_t numbers[]; // the shape, then the strides
} exported;

static void delete_exported(DLManagedTensor *tensor) {
  frit_array_release(&(frit_array){.owner = tensor->manager_ctx});
  free(tensor);
}

frit_error *frit_array_to_dlpack(frit_array *array, DLManagedTensor **tensor) {
  *tensor = NULL;
  frit_error *error = check_type(array);
  if (error) return error;
  int size = dtypes[array->dtype].size;
  for (int i = 0; array->strides && i < array->rank; i++)
    if (array->strides[i] % size)
      return error_format(FRIT_ERROR_UNSUPPORTED, "DLPack needs strides of whole elements");
  exported *e = malloc(sizeof *e + 2 * (size_t)array->rank * sizeof(int64_t));
  if (!e) return error_out_of_memory();
  int64_t *shape = e->numbers, *strides = shape + array->rank, dense_stride = 1;
  for (int i = array->rank - 1; i >= 0; dense_stride *= array->shape[i--]) {
    shape[i] = array->shape[i];
    strides[i] = array->strides ? array->strides[i] / size : dense_stride;
  }
  DLDataType type = {dlpack_code(array->dtype), (uint8_t)(8 * size), 1};
  e->managed = (DLManagedTensor){
      {array->data, {kDLCPU}, array->rank, type, shape, strides}, array->owner, delete_exported};
  *tensor = &e->managed;
  *array = (frit_array){0};
  return NULL;
}
