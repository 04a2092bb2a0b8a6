// frit run
#include <stdlib.h>

#include "commands.h"
#include "inputs.h"
#include "print.h"

typedef struct {
  operands words;
  const char *folder;
  bool prints_all;
} request;

static error_t parse(int key, char *word, struct argp_state *state) {
  request *r = state->input;
  switch (key) {
  case 'o': r->folder = word; return 0;
  case 'a': r->prints_all = true; return 0;
  default: return parse_operands(key, state, &r->words);
  }
}

static const struct argp parser = {
    (const struct argp_option[]){
        {"output", 'o', "DIR", 0, "Write the results to DIR/out0.npy, DIR/out1.npy, ..."},
        {"all", 'a', NULL, 0, "Print every element of a large result, not only its edges"},
        {0}},
    parse, "PROGRAM [[NAME=]FILE...]",
    "Run PROGRAM, which is StableHLO or frit dialect text, or - for the standard input.\v"
    "A FILE is .npy, .npz or .safetensors. Arrays with names go to the inputs of those names, "
    "which `frit info' lists, and the others fill the remaining inputs in order.\n\n"
    "Examples:\n"
    "  frit run model.mlir x.npy w.npy\n"
    "  frit run model.mlir weights.safetensors x=batch.npy -o results"};

static void save(const frit_array *outputs, int count, const char *folder) {
  if (!*folder) die("the output folder's name is empty");
  make_folder(folder);
  output_file *files = allocate(count, sizeof *files);
  for (int i = 0; i < count; i++) {
    size_t size = frit_array_count(&outputs[i]) * frit_dtype_size(outputs[i].dtype);
    files[i] = (output_file){
        format_text("%s/out%d.npy", folder, i), npy_header(&outputs[i]), {outputs[i].data, size}};
  }
  write_files(files, count);
  for (int i = 0; i < count; i++) {
    free(files[i].path);
    free(files[i].head.at);
  }
  free(files);
}

void command_run(int argc, char **argv) {
  request r = {.words.takes_inputs = true};
  argp_parse(&parser, argc, argv, 0, NULL, &r);
  frit_function *function = load_program(r.words.program);
  const frit_signature *signature = frit_function_signature(function);
  inputs in = read_inputs(function, r.words.inputs, r.words.input_count);
  frit_array *outputs = allocate(signature->output_count, sizeof *outputs);
  check(frit_call(function, in.at, in.count, outputs, signature->output_count));

  if (r.folder) save(outputs, signature->output_count, r.folder);
  for (int i = 0; i < signature->output_count; i++) {
    if (!r.folder) {
      print_port("out", i, &signature->outputs[i]);
      print_array(&outputs[i], r.prints_all);
    }
    frit_array_release(&outputs[i]);
  }
  free(outputs);
  inputs_free(&in);
  frit_function_release(function);
}
