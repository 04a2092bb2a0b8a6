// The command's readers of .npy, .npz and .safetensors: every array that they accept can be read.
#include <stdlib.h>
#include <string.h>

#include "tools/frit/arrays.h"

static void read_last_byte(const frit_array *array) {
  size_t size = frit_dtype_size(array->dtype);
  for (int i = 0; i < array->rank; i++) size *= (size_t)array->shape[i];
  if (size) (void)((const volatile char *)array->data)[size - 1];
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  bytes file = {memcpy(allocate(size, 1), data, size), size};
  array_list list = {0};
  frit_error *error = read_arrays(file, &list);
  for (int i = 0; !error && i < list.count; i++)
    if (!list.at[i]->fault) read_last_byte(&list.at[i]->view);
  frit_error_free(error);
  array_list_free(&list);
  free(file.at);
  return 0;
}
