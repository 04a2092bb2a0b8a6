#include "files.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <sys/stat.h>
#include <unistd.h>

#include "problem.h"

static bool is_standard_input(const char *path) { return strcmp(path, "-") == 0; }

const char *file_name(const char *path) { return is_standard_input(path) ? "<stdin>" : path; }

static bytes read_stream(FILE *file, const char *name) {
  bytes content = {0};
  for (size_t capacity = 1 << 16; !feof(file); capacity *= 2) {
    content.at = reallocate(content.at, capacity, 1);
    content.size += fread(content.at + content.size, 1, capacity - content.size, file);
    if (ferror(file)) die("cannot read %s: %m", name);
  }
  return content;
}

bytes read_file(const char *path) {
  if (is_standard_input(path)) return read_stream(stdin, file_name(path));
  FILE *file = fopen(path, "rb");
  if (!file) die("cannot read %s: %m", path);
  bytes content = read_stream(file, path);
  fclose(file);
  return content;
}

static bool write_bytes(FILE *file, bytes content) {
  return !content.size || fwrite(content.at, content.size, 1, file) == 1;
}

static bool write_content(const output_file *output, const char *path, const char *mode) {
  FILE *file = fopen(path, mode);
  if (!file) return false;
  bool is_written = write_bytes(file, output->head) && write_bytes(file, output->body);
  return fclose(file) == 0 && is_written;
}

// A pipe, a device or a link, such as /dev/stdout, must be written to, not replaced.
static bool is_special(const char *path) {
  struct stat status;
  return lstat(path, &status) == 0 && !S_ISREG(status.st_mode);
}

static _Noreturn void give_up(const char *path, char *const *drafts, int count) {
  const char *reason = strerror(errno);
  for (int i = 0; i < count; i++)
    if (drafts[i]) unlink(drafts[i]);
  die("cannot write %s: %s", path, reason);
}

// Random, since a killed process may have left a draft, and a container repeats its process
// numbers.
static char *draft_name(const char *path) {
  unsigned long long random = 0;
  getrandom(&random, sizeof random, 0);
  return format_text("%s.%016llx.tmp", path, random);
}

void write_files(const output_file *files, int count) {
  char **drafts = allocate(count, sizeof(char *));
  for (int i = 0; i < count; i++) {
    const char *path = files[i].path;
    if (!is_special(path)) drafts[i] = draft_name(path);
    if (!write_content(&files[i], drafts[i] ? drafts[i] : path, drafts[i] ? "wbx" : "wb"))
      give_up(path, drafts, count);
  }
  for (int i = 0; i < count; i++)
    if (drafts[i] && rename(drafts[i], files[i].path) != 0) give_up(files[i].path, drafts, count);
  for (int i = 0; i < count; i++) free(drafts[i]);
  free(drafts);
}

void make_folder(const char *path) {
  char *prefix = format_text("%s/", path);
  for (char *slash = prefix; (slash = strchr(slash + 1, '/'));) {
    *slash = '\0';
    if (mkdir(prefix, 0777) != 0 && errno != EEXIST) die("cannot make the folder %s: %m", prefix);
    *slash = '/';
  }
  free(prefix);
}
