#include "inputs.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// A file may have an equals sign in its own name.
static const char *path_of(const char *word) {
  const char *equals = strchr(word, '=');
  return equals && access(word, F_OK) != 0 ? equals + 1 : word;
}

// If none of an archive's arrays is an input, none is spare, so that the error shows their names.
static void mark_spares(const frit_function *function, stored_array **arrays, int count) {
  int spares = 0;
  for (int i = 0; i < count; i++) {
    const char *name = arrays[i]->name;
    spares += arrays[i]->is_spare = name && frit_function_find_input(function, name) < 0;
  }
  for (int i = 0; spares == count && i < count; i++) arrays[i]->is_spare = false;
}

static bytes read_word(const frit_function *function, const char *word, array_list *arrays) {
  const char *path = path_of(word);
  bytes file = read_file(path);
  int first = arrays->count;
  check(problem_in(file_name(path), read_arrays(file, arrays)));
  if (path != word) {
    if (arrays->count != first + 1) die("%s: a name needs a file of one array", word);
    free(arrays->at[first]->name);
    arrays->at[first]->name = format_text("%.*s", (int)(path - 1 - word), word);
  } else if (arrays->count > first) {
    mark_spares(function, arrays->at + first, arrays->count - first);
  }
  for (int i = first; i < arrays->count; i++)
    if (!arrays->at[i]->is_spare) check(problem_in(file_name(path), arrays->at[i]->fault));
  return file;
}

// Gives each array without a name that of the next input which no other has named.
static void name_the_rest(const frit_function *function, const char **names, int count) {
  const frit_signature *signature = frit_function_signature(function);
  bool *is_named = allocate(signature->input_count, sizeof(bool));
  for (int i = 0; i < count; i++) {
    int position = names[i] ? frit_function_find_input(function, names[i]) : -1;
    if (position >= 0) is_named[position] = true;
  }
  for (int i = 0, next = 0; i < count; i++) {
    if (names[i]) continue;
    while (next < signature->input_count && is_named[next]) next++;
    if (next == signature->input_count)
      die("there are more arrays than the program's %d inputs", signature->input_count);
    names[i] = signature->inputs[next++].name;
    if (!names[i]) die("input %d has no name, so give every input by position", next - 1);
  }
  free(is_named);
}

static void put_in_order(const frit_function *function, const char **names, inputs *in) {
  name_the_rest(function, names, in->count);
  int count = frit_function_signature(function)->input_count;
  frit_array *ordered = allocate(count, sizeof *ordered);
  check(frit_order_inputs(function, names, in->at, in->count, ordered));
  free(in->at);
  in->at = ordered;
  in->count = count;
}

inputs read_inputs(const frit_function *function, char *const *words, int count) {
  inputs in = {.files = allocate(count, sizeof(bytes)), .file_count = count};
  for (int i = 0; i < count; i++) in.files[i] = read_word(function, words[i], &in.arrays);
  in.at = allocate(in.arrays.count, sizeof *in.at);
  const char **names = allocate(in.arrays.count, sizeof(char *));
  bool has_names = false;
  for (int i = 0; i < in.arrays.count; i++) {
    const stored_array *array = in.arrays.at[i];
    if (array->is_spare) continue;
    has_names |= array->name != NULL;
    names[in.count] = array->name;
    in.at[in.count++] = array->view;
  }
  if (has_names) put_in_order(function, names, &in);
  free(names);
  return in;
}

static void fill(frit_array *array) {
  int64_t count = frit_array_count(array);
  memset(array->data, 0, count * frit_dtype_size(array->dtype));
  if (array->dtype == FRIT_C64 || array->dtype == FRIT_C128) count *= 2;
  for (int64_t i = 0; i < count; i++) {
    float number = (float)(i * 151 % 251 + 1) / 256; // exact in every type
    uint32_t bits;
    memcpy(&bits, &number, sizeof bits);
    switch (array->dtype) {
    case FRIT_F16: ((_Float16 *)array->data)[i] = (_Float16)number; break;
    case FRIT_BF16: ((uint16_t *)array->data)[i] = bits >> 16; break;
    case FRIT_F32:
    case FRIT_C64: ((float *)array->data)[i] = number; break;
    case FRIT_F64:
    case FRIT_C128: ((double *)array->data)[i] = number; break;
    default: return;
    }
  }
}

inputs invent_inputs(const frit_function *function) {
  const frit_signature *signature = frit_function_signature(function);
  inputs in = {allocate(signature->input_count, sizeof(frit_array)), signature->input_count};
  for (int i = 0; i < in.count; i++) {
    const frit_port *port = &signature->inputs[i];
    check(frit_array_create(port->dtype, (frit_ints){port->rank, port->shape}, &in.at[i]));
    fill(&in.at[i]);
  }
  return in;
}

void inputs_free(inputs *in) {
  for (int i = 0; i < in->count; i++) frit_array_release(&in->at[i]);
  for (int i = 0; i < in->file_count; i++) free(in->files[i].at);
  array_list_free(&in->arrays);
  free(in->files);
  free(in->at);
}
