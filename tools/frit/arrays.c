#include "arrays.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

stored_array *array_list_add(array_list *list) {
  bool is_full = (list->count & (list->count - 1)) == 0;
  if (is_full) list->at = reallocate(list->at, 2 * (size_t)list->count + 1, sizeof(stored_array *));
  stored_array *array = list->at[list->count++] = allocate(1, sizeof *array);
  array->view.shape = array->shape;
  return array;
}

void array_list_free(array_list *list) {
  for (int i = 0; i < list->count; i++) {
    free(list->at[i]->name);
    free(list->at[i]->memory);
    frit_error_free(list->at[i]->fault);
    free(list->at[i]);
  }
  free(list->at);
}

frit_error *array_add_axis(stored_array *array, int64_t extent) {
  if (extent < 0) return problem("an extent is not a whole number from 0 up");
  if (array->view.rank == FRIT_MAX_RANK) return problem("it has over %d axes", FRIT_MAX_RANK);
  array->shape[array->view.rank++] = extent;
  return NULL;
}

frit_error *array_set_data(stored_array *array, bytes data, bool is_column_major) {
  int64_t size = (int64_t)frit_dtype_size(array->view.dtype);
  for (int i = 0; i < array->view.rank; i++) {
    array->strides[i] = size;
    if (__builtin_mul_overflow(size, array->shape[i], &size)) return problem("it is too large");
  }
  if ((size_t)size != data.size)
    return problem("its shape needs %" PRId64 " bytes of data, but it has %zu", size, data.size);
  array->view.data = data.at;
  array->view.strides = is_column_major ? array->strides : NULL;
  return NULL;
}

uint64_t read_little_endian(const char *at, int size) {
  uint64_t number = 0;
  while (size--) number = number << 8 | (unsigned char)at[size];
  return number;
}

static bool has_at(bytes file, size_t offset, const char *mark) {
  return file.size >= offset + strlen(mark) && memcmp(file.at + offset, mark, strlen(mark)) == 0;
}

frit_error *read_arrays(bytes file, array_list *list) {
  if (has_at(file, 0, "\x93NUMPY")) return read_npy(file, array_list_add(list));
  if (has_at(file, 0, "PK\3\4") || has_at(file, 0, "PK\5\6")) return read_npz(file, list);
  if (has_at(file, 8, "{")) return read_safetensors(file, list);
  return problem("not a .npy, .npz or .safetensors file");
}
