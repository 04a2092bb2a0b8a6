// Constants. Hexadecimal ones may be huge, so they go straight into blobs and MLIR never sees them.
#include <mlir-c/BuiltinAttributes.h>

#include "import/literals.h"
#include "import/syntax.h"
#include "ops/basic.h"

// Longer literals are cached by their place, which saves a pass over them.
enum { LONGEST_HASHED = 1 << 16 };

// A resource starts with its alignment.
enum { RESOURCE_HEADER_BYTES = 4 };

// Above 15 for what is not a digit. It uses no table, so that the loop is vectorised.
static uint8_t digit_value(char c) {
  uint8_t decimal = (uint8_t)(c - '0'), letter = (uint8_t)((c | 32) - 'a');
  return decimal < 10 ? decimal : letter < 6 ? letter + 10 : UINT8_MAX;
}

bool decode_hex(const char *restrict digits, size_t size, char *restrict bytes) {
  uint8_t all_bits = 0;
  for (size_t i = 0; i < size; i++) {
    uint8_t high = digit_value(digits[2 * i]), low = digit_value(digits[2 * i + 1]);
    all_bits |= high | low;
    bytes[i] = (char)(high << 4 | low);
  }
  return all_bits < 16;
}

static blob *decode_hex_string(reader *r, span string, size_t skipped_bytes) {
  size_t length = span_length(string), skipped = 2 + 2 * skipped_bytes;
  if (!span_starts_with(string, "0x") || length % 2 || length < skipped)
    fail_at(r, string.at, FRIT_ERROR_INVALID, "expected \"0x\" and pairs of hexadecimal digits");
  blob *bytes = blob_create(r->g->job, (length - skipped) / 2);
  if (!decode_hex(string.at + skipped, bytes->size, bytes->bytes))
    fail_at(r, string.at, FRIT_ERROR_INVALID, "this string has a digit that is not hexadecimal");
  return bytes;
}

// Older writers pack bools into bits, and newer ones give each a byte.
static blob *normalise_bools(reader *r, blob *bytes, size_t count) {
  if (bytes->size == count || bytes->size != (count + 7) / 8) {
    for (size_t i = 0; i < bytes->size; i++) bytes->bytes[i] = (char)(bytes->bytes[i] != 0);
    return bytes;
  }
  blob *unpacked = blob_create(r->g->job, count);
  for (size_t i = 0; i < count; i++) unpacked->bytes[i] = (char)(bytes->bytes[i / 8] >> i % 8 & 1);
  return unpacked;
}

// This and the next give all the elements, or the one that is repeated.
static blob *hex_elements(reader *r, span string, size_t skipped_bytes, const tensor_type *type) {
  blob *bytes = decode_hex_string(r, string, skipped_bytes);
  if (type->dtype == FRIT_BOOL) bytes = normalise_bools(r, bytes, (size_t)type->count);
  if ((int64_t)bytes->size != type_bytes(type) && bytes->size != frit_dtype_size(type->dtype))
    fail_at(r, string.at, FRIT_ERROR_INVALID, "%zu bytes are not the size of %s", bytes->size,
            type_text(r->g, type));
  return bytes;
}

static blob *decimal_elements(reader *r, span elements, const tensor_type *type) {
  MlirAttribute dense = parse_dense_literal(r, elements, type);
  size_t count = (size_t)MIN(type->count, mlirDenseElementsAttrIsSplat(dense) ? 1 : type->count);
  blob *bytes = blob_create(r->g->job, count * frit_dtype_size(type->dtype));
  if (type->dtype == FRIT_BOOL)
    for (size_t i = 0; i < count; i++)
      bytes->bytes[i] = (char)mlirDenseElementsAttrGetBoolValue(dense, (intptr_t)i);
  else if (count)
    memcpy(bytes->bytes, mlirDenseElementsAttrGetRawData(dense), bytes->size);
  return bytes;
}

static digest constant_key(span literal, const tensor_type *type) {
  digest key = span_length(literal) > LONGEST_HASHED ? address_key(literal.at) : span_key(literal);
  key.high ^= (uintptr_t)type;
  return key;
}

static scalar only_element(const blob *bytes) {
  scalar element = {0};
  memcpy(&element, bytes->bytes, bytes->size);
  return element;
}

static value build_constant(graph *g, blob *bytes, const tensor_type *type) {
  if (bytes->size > frit_dtype_size(type->dtype)) return op_data(g, type, bytes);
  value constant = op_constant(g, type->dtype, only_element(bytes));
  return type->rank ? op_broadcast_to(g, constant, type_shape(type)) : constant;
}

static blob *resource_elements(reader *r, span name, const tensor_type *type) {
  const span *string = map_get(&r->resources, span_key(name));
  if (!string)
    graph_fail(r->g, FRIT_ERROR_INVALID, "the text does not hold the constant '" SPAN_FORMAT "'%s",
               SPAN_ARGUMENTS(name),
               span_is(name, "__elided__") ? "; print it without eliding large constants" : "");
  digest key = {(uintptr_t)string, (uintptr_t)type};
  blob *bytes = map_get(&r->constants, key);
  if (!bytes) bytes = hex_elements(r, *string, RESOURCE_HEADER_BYTES, type);
  map_put(r->g->job, &r->constants, key, bytes);
  return bytes;
}

value decode_resource(reader *r, span name, const tensor_type *type) {
  return build_constant(r->g, resource_elements(r, name, type), type);
}

// constant := ("dense<" (string | elements) ">" | "dense_resource<" name ">") (":" type)?
static blob *literal_elements(reader *r, span text, const tensor_type *type) {
  scanner s = scan(r, text), term = s;
  bool is_resource = consume(&s, "dense_resource<");
  if (!is_resource) expect(&s, "dense<");
  bool is_decimal = !is_resource && peek(&s) != '"';
  span inside = is_decimal ? (span){s.at, scan_term(&term).end - 1} : scan_name(&s);
  s.at = is_decimal ? inside.end : s.at;
  expect(&s, ">");
  if (consume(&s, ":")) {
    types declared = parse_type(&s)->tensors;
    if (declared.count != 1 || declared.at[0] != type)
      fail_at(r, text.at, FRIT_ERROR_INVALID, "the literal must have the result's type");
  }
  return is_resource  ? resource_elements(r, inside, type)
         : is_decimal ? decimal_elements(r, inside, type)
                      : hex_elements(r, inside, 0, type);
}

value decode_constant(reader *r, span text, const tensor_type *type) {
  digest key = constant_key(text, type);
  blob *bytes = map_get(&r->constants, key);
  if (!bytes) bytes = literal_elements(r, text, type);
  map_put(r->g->job, &r->constants, key, bytes);
  return build_constant(r->g, bytes, type);
}

scalar decode_scalar(reader *r, span text, frit_dtype dtype) {
  scanner s = scan(r, text);
  return only_element(decimal_elements(r, scan_term(&s), type_get(r->g, dtype, NO_INTS)));
}

double decode_float(reader *r, span text) {
  scanner s = scan(r, text);
  scan_term(&s);
  frit_dtype dtype = consume(&s, ":") && consume(&s, "f32") ? FRIT_F32 : FRIT_F64;
  return scalar_to_double(dtype, decode_scalar(r, text, dtype));
}
