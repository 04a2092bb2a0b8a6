// A program as it is written. Pretty and generic forms parse to the same statements. Attributes
// stay text until an op asks for them, and tuples are flattened into their tensors.
#pragma once

#include "import/scanner.h"

// Of the text that print_program writes.
enum { FORMAT_VERSION = 1 };

// A token is an empty tensor of bool, as it is for JAX's callers.
typedef struct declared_type {
  types tensors;
  LIST(const struct declared_type *) elements; // of a tuple
} declared_type;

// Those that a pretty form gives without a name are called "0", "1" and so on.
typedef struct {
  span name, text;
} attribute;

typedef LIST(attribute) attributes;

// Each tensor that a function names has a number, its slot.
typedef LIST(int) slots;

typedef struct region region;

typedef struct statement {
  const struct source_row *row;
  int line, column;
  slots operands;
  const declared_type *first_operand;
  int first_slot; // of the results
  types results;
  attributes attributes;
  LIST(const region *) regions;
  struct statement *next;
} statement;

struct region {
  int first_slot; // of the arguments
  types arguments;
  const statement *first, *terminator;
  bool has_ended; // so its names are out of scope
};

// An argument or result of a function.
typedef struct {
  const declared_type *type;
  span attributes, location;
} parameter;

typedef LIST(parameter) parameters;

typedef struct {
  span name;
  bool is_private;
  parameters arguments, results;
  const region *body;
  int slot_count;
  struct {
    bool is_begun, is_done;
    int64_t size; // with its calls inlined
    int depth;    // of its calls
  } measure;
} function;

// Parses the whole text into the reader's maps, and returns the function to run.
function *parse_program(reader *r);

const declared_type *parse_type(scanner *s);

// What `#name` or `!name` stands for. Any other text stands for itself.
span resolve_alias(reader *r, span text);

// Adds the entries of "{a = 1, b}" or "<a = 1>" to the list.
void parse_entries(scanner *s, attributes *list);

// `names` has the spellings that one attribute goes by, as in "permutation|dims".
span attribute_find(attributes list, const char *names);

// The entries of a dictionary, or of a struct such as `#stablehlo.dot<...>`. None if it is absent.
attributes decode_entries(reader *r, span text);

// The items of "[a, b]", without names. None if it is absent.
attributes decode_items(reader *r, span text);

// An integer, true or false.
int64_t decode_integer(reader *r, span text);

// The number of "1.5 : f32", as an element of that dtype.
scalar decode_scalar(reader *r, span text, frit_dtype dtype);

double decode_float(reader *r, span text);

// A list, an array or a dense literal of integers or booleans, flattened.
ints decode_ints(reader *r, span text);

// The text of a string or a symbol, or the name of an enumeration's case.
const char *decode_word(reader *r, span text);

// A dense or dense_resource literal of that type, built in the open body.
value decode_constant(reader *r, span text, const tensor_type *type);

// The bytes of the named resource, as a constant of that type.
value decode_resource(reader *r, span name, const tensor_type *type);

// Reads twice `size` digits. False if one is not hexadecimal.
bool decode_hex(const char *restrict digits, size_t size, char *restrict bytes);
