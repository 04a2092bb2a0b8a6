// .safetensors: the length of a JSON header, the header, then the data that it points into.
#include <jansson.h>
#include <string.h>
#include <strings.h>

#include "arrays.h"

enum { LENGTH_SIZE = 8, LONGEST_HEADER = 100 * 1000 * 1000 }; // as the format says

// Its names for types are ours in capitals.
static frit_dtype find_type(const char *name) {
  for (frit_dtype dtype = FRIT_BOOL; dtype <= FRIT_C128; dtype++)
    if (strcasecmp(name, frit_dtype_name(dtype)) == 0) return dtype;
  return 0;
}

static frit_error *read_tensor(json_t *entry, bytes data, stored_array *array) {
  const char *type;
  json_t *shape;
  json_int_t start, end;
  json_error_t fault;
  if (json_unpack_ex(entry, &fault, 0, "{s:s, s:o, s:[II!]}", "dtype", &type, "shape", &shape,
                     "data_offsets", &start, &end) != 0)
    return problem("%s", fault.text);
  array->view.dtype = find_type(type);
  if (!array->view.dtype) return problem("its dtype %s is not one that frit has", type);
  if (!json_is_array(shape)) return problem("its shape is not a list");
  for (size_t i = 0; i < json_array_size(shape); i++) {
    const json_t *extent = json_array_get(shape, i);
    frit_error *error =
        array_add_axis(array, json_is_integer(extent) ? json_integer_value(extent) : -1);
    if (error) return error;
  }
  if (start < 0 || end < start || (size_t)end > data.size)
    return problem("its data lies outside the file");
  return array_set_data(array, (bytes){data.at + start, end - start}, false);
}

frit_error *read_safetensors(bytes file, array_list *list) {
  uint64_t length = read_little_endian(file.at, LENGTH_SIZE);
  if (length > file.size - LENGTH_SIZE || length > LONGEST_HEADER)
    return problem("not a whole .safetensors file");
  json_error_t fault;
  json_t *header = json_loadb(file.at + LENGTH_SIZE, length, JSON_REJECT_DUPLICATES, &fault);
  if (!header) return problem("its .safetensors header is malformed: %s", fault.text);

  bytes data = {file.at + LENGTH_SIZE + length, file.size - LENGTH_SIZE - length};
  const char *name;
  json_t *entry;
  json_object_foreach(header, name, entry) {
    if (strcmp(name, "__metadata__") == 0) continue;
    stored_array *array = array_list_add(list);
    array->name = format_text("%s", name);
    array->fault = problem_in(name, read_tensor(entry, data, array));
  }
  json_decref(header);
  return NULL;
}
