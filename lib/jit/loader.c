#include "jit/loader.h"

#include <elf.h>
#include <math.h>
#include <string.h>

#include "jit/slab.h"
#include "runtime/gamma.h"
#include "support/numbers.h"

static const struct {
  const char *name;
  void (*address)(void);
} imports[] = {
#define FUNCTION(NAME, name, operands)                                                             \
  {#name, (void (*)(void))(name)}, {#name "f", (void (*)(void))name##f},
#include "vector/functions.def"
};

// libm is out of a relative call's reach, so calls go through a jump to the address behind it.
typedef struct {
  uint8_t jump[8];
  void (*address)(void);
} stub;

typedef struct {
  job *job;
  const char *file;
  const Elf64_Ehdr *header;
  const Elf64_Shdr *sections, *symbol_table;
  size_t *offsets; // in the image, of each section, and then of each symbol's stub
  size_t size;
  char *image;
} loader;

static _Noreturn void refuse(const loader *l, const char *what) {
  job_fail(l->job, error_format(FRIT_ERROR_INTERNAL, "cannot load machine code: %s", what));
}

static const Elf64_Sym *symbols(const loader *l) {
  return (const Elf64_Sym *)(l->file + l->symbol_table->sh_offset);
}

static size_t symbol_count(const loader *l) { return l->symbol_table->sh_size / sizeof(Elf64_Sym); }

static size_t reserve(loader *l, size_t size, size_t alignment) {
  size_t offset = (size_t)round_up((int64_t)l->size, (int64_t)MAX(alignment, 1));
  l->size = offset + size;
  return offset;
}

static bool is_loaded(const Elf64_Shdr *section) { return section->sh_flags & SHF_ALLOC; }

static void lay_out(loader *l) {
  size_t count = l->header->e_shnum;
  for (size_t i = 0; i < count; i++)
    if (l->sections[i].sh_type == SHT_SYMTAB) l->symbol_table = &l->sections[i];
  if (!l->symbol_table) refuse(l, "it has no symbols");
  l->offsets = NEW(l->job, size_t, count + symbol_count(l));
  reserve(l, sizeof(uint64_t), 1); // a sanitized caller looks for a type tag before the function
  for (size_t i = 0; i < count; i++)
    if (is_loaded(&l->sections[i]))
      l->offsets[i] = reserve(l, l->sections[i].sh_size, l->sections[i].sh_addralign);
  for (size_t i = 1; i < symbol_count(l); i++)
    if (symbols(l)[i].st_shndx == SHN_UNDEF)
      l->offsets[count + i] = reserve(l, sizeof(stub), sizeof(stub));
}

static char *symbol_address(const loader *l, size_t index) {
  const Elf64_Sym *symbol = &symbols(l)[index];
  if (symbol->st_shndx == SHN_UNDEF) return l->image + l->offsets[l->header->e_shnum + index];
  return l->image + l->offsets[symbol->st_shndx] + symbol->st_value;
}

static void write_stub(const loader *l, size_t index) {
  static const stub x86_64 = {{0xff, 0x25, 2}};                          // jmp *2(%rip)
  static const stub aarch64 = {{0x50, 0, 0, 0x58, 0, 0x02, 0x1f, 0xd6}}; // ldr x16, .+8; br x16
  const char *name =
      l->file + l->sections[l->symbol_table->sh_link].sh_offset + symbols(l)[index].st_name;
  stub s = l->header->e_machine == EM_AARCH64 ? aarch64 : x86_64;
  for (int i = 0; i < COUNT_OF(imports); i++)
    if (!strcmp(imports[i].name, name)) s.address = imports[i].address;
  if (!s.address) refuse(l, job_format(l->job, "it calls %s", name));
  memcpy(symbol_address(l, index), &s, sizeof s);
}

// The bits that a relocation adds to the 32 at `place`.
static uint64_t relocation_bits(const loader *l, uint32_t type, uint64_t target, uint64_t place) {
  uint64_t pages = (target >> 12) - (place >> 12), in_page = target & 0xfff;
  switch (type) {
  case R_X86_64_PC32:
  case R_X86_64_PLT32: return target - place;
  case R_AARCH64_CALL26:
  case R_AARCH64_JUMP26: return (target - place) >> 2 & 0x3ffffff;
  case R_AARCH64_ADR_PREL_PG_HI21: return (pages & 3) << 29 | (pages >> 2 & 0x7ffff) << 5;
  case R_AARCH64_ADD_ABS_LO12_NC:
  case R_AARCH64_LDST8_ABS_LO12_NC: return in_page << 10;
  case R_AARCH64_LDST16_ABS_LO12_NC: return in_page >> 1 << 10;
  case R_AARCH64_LDST32_ABS_LO12_NC: return in_page >> 2 << 10;
  case R_AARCH64_LDST64_ABS_LO12_NC: return in_page >> 3 << 10;
  case R_AARCH64_LDST128_ABS_LO12_NC: return in_page >> 4 << 10;
  default: refuse(l, job_format(l->job, "it has a relocation of type %u", type));
  }
}

static void relocate(const loader *l, const Elf64_Shdr *section) {
  const Elf64_Rela *all = (const Elf64_Rela *)(l->file + section->sh_offset);
  size_t count = section->sh_size / sizeof *all;
  for (const Elf64_Rela *it = all; it < all + count; it++) {
    char *place = l->image + l->offsets[section->sh_info] + it->r_offset;
    uintptr_t target = (uintptr_t)symbol_address(l, ELF64_R_SYM(it->r_info)) + it->r_addend;
    uint32_t word;
    memcpy(&word, place, sizeof word);
    word |= (uint32_t)relocation_bits(l, ELF64_R_TYPE(it->r_info), target, (uintptr_t)place);
    memcpy(place, &word, sizeof word);
  }
}

static void write_image(const loader *l) {
  const Elf64_Shdr *end = l->sections + l->header->e_shnum;
  for (const Elf64_Shdr *it = l->sections; it < end; it++)
    if (is_loaded(it))
      memcpy(l->image + l->offsets[it - l->sections], l->file + it->sh_offset, it->sh_size);
  for (size_t i = 1; i < symbol_count(l); i++)
    if (symbols(l)[i].st_shndx == SHN_UNDEF) write_stub(l, i);
  for (const Elf64_Shdr *it = l->sections; it < end; it++)
    if (it->sh_type == SHT_RELA && is_loaded(&l->sections[it->sh_info])) relocate(l, it);
}

static size_t find_function(const loader *l) {
  for (size_t i = 1; i < symbol_count(l); i++)
    if (ELF64_ST_TYPE(symbols(l)[i].st_info) == STT_FUNC) return i;
  refuse(l, "it has no function");
}

loaded_object object_load(job *keeper, job *scratch, object_file object) {
  const Elf64_Ehdr *header = (const Elf64_Ehdr *)object.bytes;
  loader l = {scratch, object.bytes, header, (const Elf64_Shdr *)(object.bytes + header->e_shoff)};
  lay_out(&l);
  size_t function = find_function(&l);
  const code_pages *pages = code_pages_allocate(keeper, l.size);
  l.image = pages->start;
  write_image(&l);
  code_pages_seal(keeper, pages);
  return (loaded_object){(rt_routine)symbol_address(&l, function), symbols(&l)[function].st_size,
                         pages->size};
}
