// NumPy's .npz: a zip of .npy files, each named for its array.
#include <limits.h>
#include <minizip/unzip.h>
#include <stdlib.h>
#include <string.h>

#include "arrays.h"

// Deflate can do no better, so a member that claims more is lying.
enum { MOST_COMPRESSION = 1032 };

static void *open_memory(void *opaque, const void *file, int mode) {
  (void)opaque, (void)mode;
  const bytes *content = file;
  return fmemopen(content->at, content->size, "rb");
}

static bool inflate_member(unzFile zip, bytes member) {
  if (unzOpenCurrentFile(zip) != UNZ_OK) return false;
  size_t done = 0;
  for (int got = 1; got > 0 && done < member.size; done += got > 0 ? got : 0) {
    size_t left = member.size - done;
    got = unzReadCurrentFile(zip, member.at + done, left < INT_MAX ? left : INT_MAX);
  }
  return unzCloseCurrentFile(zip) == UNZ_OK && done == member.size;
}

// numpy.savez calls the arrays that it is given by position arr_0, arr_1 and so on.
static char *array_name(const char *member, int position) {
  size_t length = strlen(member);
  if (length >= 4 && strcmp(member + length - 4, ".npy") == 0) length -= 4;
  char *name = format_text("%.*s", (int)length, member), numbered[16];
  snprintf(numbered, sizeof numbered, "arr_%d", position);
  if (strcmp(name, numbered) != 0) return name;
  free(name);
  return NULL;
}

typedef struct {
  unzFile zip;
  size_t unread; // members that overlap would make a small file expand without end
  int positions;
} archive;

static frit_error *read_member(archive *a, array_list *list) {
  unz_file_info64 info;
  char name[1024];
  if (unzGetCurrentFileInfo64(a->zip, &info, name, sizeof name, NULL, 0, NULL, 0) != UNZ_OK ||
      info.size_filename >= sizeof name || info.compressed_size > a->unread ||
      info.uncompressed_size / MOST_COMPRESSION > info.compressed_size)
    return problem("its zip directory is damaged");
  a->unread -= info.compressed_size;

  stored_array *array = array_list_add(list);
  array->name = array_name(name, a->positions);
  a->positions += !array->name;
  bytes member = {array->memory = allocate(info.uncompressed_size, 1), info.uncompressed_size};
  frit_error *error = inflate_member(a->zip, member) ? read_npy(member, array)
                                                     : problem("it is damaged or encrypted");
  array->fault = problem_in(name, error);
  return NULL;
}

frit_error *read_npz(bytes file, array_list *list) {
  zlib_filefunc64_def functions;
  fill_fopen64_filefunc(&functions);
  functions.zopen64_file = open_memory;
  archive a = {unzOpen2_64(&file, &functions), file.size};
  if (!a.zip) return problem("not a whole .npz file");
  unz_global_info64 info;
  unzGetGlobalInfo64(a.zip, &info);
  frit_error *error = NULL;
  for (uint64_t i = 0; i < info.number_entry && !error; i++) {
    int status = i ? unzGoToNextFile(a.zip) : unzGoToFirstFile(a.zip);
    error = status == UNZ_OK ? read_member(&a, list) : problem("its zip directory is damaged");
  }
  unzClose(a.zip);
  return error;
}
