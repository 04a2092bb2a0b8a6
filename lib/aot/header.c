#include <inttypes.h>
#include <string.h>

#include "aot/interface.h"

// As in runtime/library.h.
static const char shared_types[] =
    "#ifndef FRIT_LIBRARY_TYPES\n"
    "#define FRIT_LIBRARY_TYPES\n"
    "typedef struct {\n"
    "  const char *name;  /* or NULL */\n"
    "  const char *dtype; /* such as \"f32\" */\n"
    "  const int64_t *shape;\n"
    "  int64_t rank, element_size, bytes;\n"
    "  int64_t donor; /* of an output: 1 + the input whose address it must have, or 0 */\n"
    "} frit_library_port;\n"
    "\n"
    "typedef struct {\n"
    "  int64_t input_count, output_count;\n"
    "  const frit_library_port *ports; /* the inputs, then the outputs */\n"
    "} frit_library_signature;\n"
    "#endif\n";

// A complex number is two of these, and f16 and bf16 are their bits.
static const char *c_type(job *j, frit_dtype dtype) {
  int bits = 8 * dtypes[dtype_real(dtype)].size;
  if (dtype == FRIT_BOOL) return "bool";
  if (dtype_is(dtype, KIND_INEXACT) && bits > 16) return bits == 32 ? "float" : "double";
  return job_format(j, "%sint%d_t", dtype_is(dtype, KIND_SIGNED) ? "" : "u", bits);
}

// Nothing in a name may end the comment, or its line.
static void write_name(text *out, const char *name) {
  for (const char *c = name; *c; c++)
    text_append(out, *c >= ' ' && *c <= '~' && !strchr("*\\?", *c) ? c : "_", 1);
  text_format(out, ": ");
}

static void write_parameter(text *out, const interface *it, int64_t i) {
  const rt_port *p = &it->signature.ports[i];
  int64_t output = i - it->signature.input_count;
  text_format(out, "%s\n    %s%s *%s%" PRId64 " /* ", i ? "," : "", output < 0 ? "const " : "",
              c_type(out->job, it->dtypes[i]), output < 0 ? "in" : "out", output < 0 ? i : output);
  if (p->name && *p->name) write_name(out, p->name);
  text_format(out, "%s[", p->dtype);
  for (int64_t axis = 0; axis < p->rank; axis++)
    text_format(out, "%s%" PRId64, axis ? "," : "", p->shape[axis]);
  text_format(out, "]");
  if (p->donor) text_format(out, ", at the address of in%" PRId64, p->donor - 1);
  text_format(out, " */");
}

static void write_functions(text *out, const interface *it) {
  int64_t count = it->signature.input_count + it->signature.output_count;
  text_format(
      out,
      "/* Arrays are dense and row-major, and an output overlaps nothing. Safe from any number\n"
      " * of threads at once. Returns NULL, or a constant message that says what is wrong. */\n"
      "const char *%s(%s",
      it->name, count ? "" : "void");
  for (int64_t i = 0; i < count; i++) write_parameter(out, it, i);
  text_format(out,
              ");\n\n/* The same, with the inputs and then the outputs in one array. */\n"
              "const char *%s_call(void *const *buffers);\n\n"
              "const frit_library_signature *%s_signature(void);\n",
              it->name, it->name);
}

text write_header(job *j, const interface *it, const machine *m) {
  text out = {j};
  text_format(&out,
              "/* Written by frit %s for %s, %s. */\n"
              "#ifndef FRIT_LIBRARY_%s_H\n#define FRIT_LIBRARY_%s_H\n\n"
              "#include <stdbool.h>\n#include <stdint.h>\n\n"
              "#ifdef __cplusplus\nextern \"C\" {\n#endif\n\n%s\n",
              FRIT_VERSION, machine_triple(m), machine_feature_level(m), it->name, it->name,
              shared_types);
  write_functions(&out, it);
  text_format(&out, "\n#ifdef __cplusplus\n}\n#endif\n#endif\n");
  return out;
}
