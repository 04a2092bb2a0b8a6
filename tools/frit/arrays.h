// Arrays in files: .npy, .npz and .safetensors.
#pragma once

#include "files.h"
#include "problem.h"

typedef struct {
  char *name; // or NULL, for one that goes by its position
  frit_array view;
  int64_t shape[FRIT_MAX_RANK], strides[FRIT_MAX_RANK];
  void *memory;      // NULL if the data lies in the file's own bytes
  frit_error *fault; // why an archive's member cannot be read, which matters only if it is needed
  bool is_spare;     // an archive has it, but the program does not take it
} stored_array;

// Starts as {0}.
typedef struct {
  stored_array **at;
  int count;
} array_list;

// A new array of rank 0 at the end of the list.
stored_array *array_list_add(array_list *list);
void array_list_free(array_list *list);

// Adds the arrays of a file in any of the formats, told apart by content. They may point into the
// file's bytes, and may have changed them.
frit_error *read_arrays(bytes file, array_list *list);

frit_error *read_npy(bytes file, stored_array *array);
frit_error *read_npz(bytes file, array_list *list);
frit_error *read_safetensors(bytes file, array_list *list);

// For the readers: the first grows the shape, and the second checks the data against it.
frit_error *array_add_axis(stored_array *array, int64_t extent);
frit_error *array_set_data(stored_array *array, bytes data, bool is_column_major);
uint64_t read_little_endian(const char *at, int size);

// What goes before a dense array's data in a .npy file. The caller frees it.
bytes npy_header(const frit_array *array);
