#include "aot/interface.h"

#include <dlfcn.h>
#include <gnu/lib-names.h>
#include <string.h>

#include "aot/data.h"
#include "jit/llvm/values.h"

static const char reserved_words[] =
    " NULL alignas alignof and and_eq asm auto bitand bitor bool break case catch char char16_t "
    "char32_t char8_t class co_await co_return co_yield compl concept const const_cast consteval "
    "constexpr constinit continue decltype default delete do double dynamic_cast else enum "
    "explicit export extern false float for friend goto if inline int linux long main mutable "
    "namespace new noexcept not not_eq nullptr operator or or_eq private protected public "
    "register reinterpret_cast requires restrict return short signed size_t sizeof static "
    "static_assert static_cast std struct switch template this thread_local throw true try "
    "typedef typeid typename typeof union unix unsigned using virtual void volatile wchar_t while "
    "xor xor_eq ";

// A library that defined such a name would take its place in the whole program.
static bool is_in_c_library(const char *name) {
  void *libm = dlopen(LIBM_SO, RTLD_LAZY);
  bool is_found = libm && dlsym(libm, name);
  if (libm) dlclose(libm);
  return is_found;
}

static const char *fault_of_name(job *j, const char *name) {
  static const char allowed[] = "0123456789_ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";
  if (strspn(name, allowed) != strlen(name) || *name < 'A' || *name == '_')
    return "it must be a letter, then letters, digits and underscores";
  if (strstr(reserved_words, job_format(j, " %s ", name))) return "C or C++ reserves it";
  if (!strncmp(name, "rt_", 3) || !strncmp(name, "frit_", 5)) return "frit reserves its prefix";
  return is_in_c_library(name) ? "the C library has that name" : NULL;
}

interface interface_of(graph *g, const char *name) {
  const char *fault = fault_of_name(g->job, name);
  if (fault)
    job_fail(g->job,
             error_format(FRIT_ERROR_INVALID,
                          "cannot name a function '%s': %s; choose another name", name, fault));
  values in = block_arguments(g, g->body), all = values_join(g, in, block_results(g, g->body));
  rt_port *ports = NEW(g->job, rt_port, all.count);
  frit_dtype *port_dtypes = NEW(g->job, frit_dtype, all.count);
  for (int i = 0; i < all.count; i++) {
    const tensor_type *type = type_of(g, all.at[i]);
    port named = i < in.count ? g->arguments[i] : g->results[i - in.count];
    port_dtypes[i] = type->dtype;
    ports[i] = (rt_port){named.name,
                         dtypes[type->dtype].name,
                         type->shape,
                         type->rank,
                         dtypes[type->dtype].size,
                         type_bytes(type),
                         i < in.count ? 0 : named.donor};
  }
  return (interface){name, {in.count, all.count - in.count, ports}, port_dtypes};
}

static int port_count(const interface *it) {
  return (int)(it->signature.input_count + it->signature.output_count);
}

static LLVMValueRef emit_port(llvm_module *m, const rt_port *p) {
  LLVMValueRef shape = data_bytes(m, p->shape, (size_t)p->rank * sizeof *p->shape);
  return data_struct(m, p, sizeof *p,
                     POINTERS({offsetof(rt_port, name), data_string(m, p->name)},
                              {offsetof(rt_port, dtype), data_string(m, p->dtype)},
                              {offsetof(rt_port, shape), shape}));
}

static LLVMValueRef emit_signature(llvm_module *m, const interface *it) {
  LLVMValueRef *ports = NEW(m->job, LLVMValueRef, port_count(it));
  for (int i = 0; i < port_count(it); i++) ports[i] = emit_port(m, &it->signature.ports[i]);
  LLVMValueRef contents =
      data_struct(m, &it->signature, sizeof it->signature,
                  POINTERS({offsetof(rt_signature, ports), data_array(m, ports, port_count(it))}));
  return data_array(m, &contents, 1);
}

// All that a library's functions take and give are pointers.
static LLVMTypeRef function_type(llvm_module *m, int count) {
  LLVMTypeRef *parameters = NEW(m->job, LLVMTypeRef, count);
  for (int i = 0; i < count; i++) parameters[i] = llvm_pointer_type(m);
  return LLVMFunctionType(llvm_pointer_type(m), parameters, (unsigned)count, false);
}

// It runs before the CPU has been checked, so it is built for the baseline.
static LLVMValueRef begin_function(llvm_module *m, const interface *it, const char *suffix,
                                   int count) {
  LLVMValueRef function =
      llvm_add_function(m, job_format(m->job, "%s%s", it->name, suffix), function_type(m, count));
  machine baseline = {m->machine->arch, .target.isa = RT_ISA_BASELINE};
  LLVMAddTargetDependentFunctionAttr(function, "target-cpu", machine_feature_level(&baseline));
  LLVMPositionBuilderAtEnd(m->builder, LLVMAppendBasicBlockInContext(m->context, function, ""));
  return function;
}

static void end_with_call(llvm_module *m, LLVMValueRef library, LLVMValueRef buffers) {
  LLVMTypeRef type = function_type(m, 2);
  LLVMValueRef call = llvm_import(m, "rt_library_call", type);
  LLVMBuildRet(m->builder, LLVMBuildCall2(m->builder, type, call, OPERANDS(library, buffers), ""));
}

static LLVMValueRef gather_parameters(llvm_module *m, LLVMValueRef function, int count) {
  LLVMTypeRef pointer = llvm_pointer_type(m);
  LLVMValueRef buffers = LLVMBuildAlloca(m->builder, LLVMArrayType2(pointer, (uint64_t)count), "");
  for (int i = 0; i < count; i++)
    LLVMBuildStore(
        m->builder, LLVMGetParam(function, (unsigned)i),
        LLVMBuildGEP2(m->builder, pointer, buffers, OPERANDS(llvm_constant(m, VEC_I64, 1, i)), ""));
  return buffers;
}

void emit_interface(llvm_module *m, const interface *it, LLVMValueRef plan) {
  LLVMValueRef signature = emit_signature(m, it);
  LLVMValueRef contents = data_struct(
      m, &(rt_library){.isa = m->machine->target.isa}, sizeof(rt_library),
      POINTERS({offsetof(rt_library, signature), signature}, {offsetof(rt_library, plan), plan}));
  LLVMValueRef library = data_array(m, &contents, 1);
  LLVMValueRef typed = begin_function(m, it, "", port_count(it));
  end_with_call(m, library, gather_parameters(m, typed, port_count(it)));
  end_with_call(m, library, LLVMGetParam(begin_function(m, it, "_call", 1), 0));
  begin_function(m, it, "_signature", 0);
  LLVMBuildRet(m->builder, signature);
}
