#include "transforms/passes.h"

const pass passes[] = {
    {"fold-transforms", "turn a few long Fourier transforms into many short ones", fold_transforms},
    {"split-complex", "turn complex arrays into pairs of real ones", split_complex},
    {"unroll-solves", "write out stacks of tiny factorisations and solves", unroll_solves},
    {"lower-scans", "turn scans into while loops", lower_scans},
    {"simplify", "fold constants and views, hoist out of loops, unroll short ones", simplify},
    {"hoist-products", "multiply the input rows of a loop before it", hoist_products},
    {"copy-weights", "align the matrices that a loop multiplies by", copy_weights},
    {"expand", "rewrite concatenations, small dots and long reductions", expand},
    {"split-components", "hold stacks that are taken apart again as their parts", split_components},
    {"fuse", "gather ops into stages", fuse},
    {"plan-buffers", "group stages into kernels, and place their results", plan_buffers},
};

const int pass_count = COUNT_OF(passes);

static void call_pass(graph *g, void *p) { ((const pass *)p)->run(g); }

void run_pass(graph *g, const pass *p) { graph_with_scratch(g, call_pass, (void *)p); }
