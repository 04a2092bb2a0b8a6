#include "jit/llvm/module.h"

#include <llvm-c/Support.h>
#include <llvm-c/Target.h>
#include <llvm-c/TargetMachine.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

#include "support/numbers.h"
#include "support/slots.h"

// Constants pile up in a context, so a lease is replaced after a number of modules.
enum { MODULES_PER_LEASE = 64 };

typedef struct llvm_lease {
  architecture arch;
  const char *level;
  LLVMTargetMachineRef target_machine;
  LLVMContextRef context;
  int modules;
  bool has_failed;
} llvm_lease;

static slots idle;
static char *host_cpu;

// LLVM is linked into frit alone, so these reach no other user of it. Vector code is already
// optimised, and these passes take a fifth of the time and make it no faster.
static const char *const options[] = {
    "frit",
    "-disable-cgp",
    "-disable-lsr",
    "-disable-mergeicmps",
    "-disable-constant-hoisting",
    "-disable-partial-libcall-inlining",
    "-disable-early-ifcvt",
    "-disable-early-taildup",
    "-disable-postra-machine-sink",
    "-disable-x86-lea-opt",
    "-x86-machine-combiner=false",
    "-x86-cmov-converter=false",
    "-x86-disable-avoid-SFB",
};

static void start_llvm(void) {
  LLVMInitializeX86TargetInfo();
  LLVMInitializeX86Target();
  LLVMInitializeX86TargetMC();
  LLVMInitializeX86AsmPrinter();
  LLVMInitializeAArch64TargetInfo();
  LLVMInitializeAArch64Target();
  LLVMInitializeAArch64TargetMC();
  LLVMInitializeAArch64AsmPrinter();
  LLVMParseCommandLineOptions(COUNT_OF(options), options, NULL);
  host_cpu = LLVMGetHostCPUName();
}

static void require_llvm(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_llvm);
}

const char *llvm_cpu_name(const machine *m) {
  require_llvm();
  return m->cpu ? m->cpu : host_cpu;
}

// Without a handler, LLVM prints, and exits on an error.
static void note_diagnostic(LLVMDiagnosticInfoRef diagnostic, void *lease) {
  if (LLVMGetDiagInfoSeverity(diagnostic) == LLVMDSError) ((llvm_lease *)lease)->has_failed = true;
}

static void destroy_lease(llvm_lease *l) {
  LLVMContextDispose(l->context);
  LLVMDisposeTargetMachine(l->target_machine);
  free(l);
}

static llvm_lease *create_lease(job *j, const machine *m) {
  require_llvm();
  llvm_lease *l = malloc(sizeof *l);
  if (!l) job_fail(j, error_out_of_memory());
  LLVMTargetRef target = NULL;
  LLVMGetTargetFromTriple(machine_triple(m), &target, NULL);
  *l = (llvm_lease){m->arch, machine_feature_level(m)};
  l->target_machine =
      LLVMCreateTargetMachine(target, machine_triple(m), l->level, "", LLVMCodeGenLevelLess,
                              LLVMRelocPIC, LLVMCodeModelSmall);
  l->context = LLVMContextCreate();
  LLVMContextSetDiagnosticHandler(l->context, note_diagnostic, l);
  return l;
}

static llvm_lease *take_lease(job *j, const machine *m) {
  llvm_lease *l = slots_take(&idle);
  if (l && l->level == machine_feature_level(m)) return l;
  if (l) destroy_lease(l);
  return create_lease(j, m);
}

static void give_back(llvm_lease *l) {
  bool is_fit = ++l->modules < MODULES_PER_LEASE && !l->has_failed;
  if (!is_fit || !slots_keep(&idle, l)) destroy_lease(l);
}

static void destroy_module(void *held) {
  llvm_module *m = held;
  LLVMDisposeBuilder(m->builder);
  LLVMDisposeModule(m->module);
  give_back(m->lease);
}

llvm_module *llvm_module_create(job *j, const machine *for_machine) {
  llvm_module *m = NEW(j, llvm_module, 1);
  llvm_lease *l = take_lease(j, for_machine);
  *m = (llvm_module){j,
                     for_machine,
                     l->context,
                     LLVMModuleCreateWithNameInContext("frit", l->context),
                     LLVMCreateBuilderInContext(l->context),
                     l};
  job_defer(j, destroy_module, m);
  LLVMSetTarget(m->module, machine_triple(for_machine));
  LLVMTargetDataRef layout = LLVMCreateTargetDataLayout(l->target_machine);
  LLVMSetModuleDataLayout(m->module, layout);
  LLVMDisposeTargetData(layout);
  return m;
}

void llvm_retire_context(llvm_module *m) { m->lease->modules = MODULES_PER_LEASE; }

LLVMValueRef llvm_add_function(llvm_module *m, const char *name, LLVMTypeRef type) {
  LLVMValueRef function = LLVMAddFunction(m->module, name, type);
  unsigned nounwind = LLVMGetEnumAttributeKindForName("nounwind", strlen("nounwind"));
  LLVMAddAttributeAtIndex(function, LLVMAttributeFunctionIndex,
                          LLVMCreateEnumAttribute(m->context, nounwind, 0));
  LLVMAddTargetDependentFunctionAttr(function, "tune-cpu", llvm_cpu_name(m->machine));
  LLVMAddTargetDependentFunctionAttr(function, "prefer-vector-width", "512");
  LLVMAddTargetDependentFunctionAttr(function, "probe-stack", "inline-asm");
  return function;
}

LLVMValueRef llvm_import(llvm_module *m, const char *name, LLVMTypeRef type) {
  LLVMValueRef function = LLVMGetNamedFunction(m->module, name);
  return function ? function : llvm_add_function(m, name, type);
}

static void dispose_buffer(void *buffer) { LLVMDisposeMemoryBuffer(buffer); }
static void dispose_message(void *message) { LLVMDisposeMessage(message); }

static object_file emit(llvm_module *m, LLVMCodeGenFileType kind) {
  char *message = NULL;
  LLVMMemoryBufferRef buffer = NULL;
  LLVMTargetMachineEmitToMemoryBuffer(m->lease->target_machine, m->module, kind, &message, &buffer);
  m->lease->has_failed |= message != NULL;
  LLVMDisposeMessage(message);
  job_defer(m->job, dispose_buffer, buffer);
  if (m->lease->has_failed)
    job_fail(m->job, error_format(FRIT_ERROR_INTERNAL, "LLVM could not make machine code"));
  return (object_file){LLVMGetBufferStart(buffer), LLVMGetBufferSize(buffer)};
}

object_file llvm_emit_object(llvm_module *m) { return emit(m, LLVMObjectFile); }

void llvm_write_assembly(llvm_module *m, text *out) {
  object_file assembly = emit(m, LLVMAssemblyFile);
  text_append(out, assembly.bytes, assembly.size);
}

void llvm_write_ir(llvm_module *m, text *out) {
  char *ir = LLVMPrintModuleToString(m->module);
  job_defer(m->job, dispose_message, ir);
  text_append(out, ir, strlen(ir));
}
