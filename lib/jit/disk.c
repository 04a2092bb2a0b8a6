#include "jit/disk.h"

#include <dirent.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support/file.h"
#include "support/numbers.h"

// Each shelf is a folder with an equal share of the limit, so a write lists only a few files.
enum { SHELVES = 64, BLOCK_BYTES = 4096 };

static const char entry_prefix[] = "stage-";

// The object follows.
typedef struct {
  digest key, content;
} entry_header;

static char chosen_folder[PATH_MAX];

static void choose_folder(void) {
  const char *path = secure_getenv("FRIT_CACHE_DIR");
  if (path && strlen(path) < sizeof chosen_folder) memcpy(chosen_folder, path, strlen(path) + 1);
}

const char *disk_folder(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, choose_folder);
  return *chosen_folder ? chosen_folder : NULL;
}

// Entries are code that will run, so nobody else may have been able to write them. Returns -1
// for what is missing or not trusted.
static int open_trusted(job *j, int folder, const char *name, int flags, struct stat *status) {
  if (folder == -1) return -1;
  int descriptor = file_hold(j, openat(folder, name, O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags));
  bool is_trusted = descriptor >= 0 && !fstat(descriptor, status) && status->st_uid == geteuid() &&
                    !(status->st_mode & (S_IWGRP | S_IWOTH));
  return is_trusted ? descriptor : -1;
}

static void make_folders(job *j, const char *path) {
  for (const char *slash = path; (slash = strchr(slash + 1, '/'));)
    mkdir(job_format(j, "%.*s", (int)(slash - path), path), S_IRWXU);
  mkdir(path, S_IRWXU);
}

static int open_shelf(job *j, const char *folder, digest key, bool creates) {
  struct stat status;
  if (creates) make_folders(j, folder);
  int root = open_trusted(j, AT_FDCWD, folder, O_DIRECTORY, &status);
  if (root < 0) return -1;
  const char *name = job_format(j, "%02x", (unsigned)(key.low % SHELVES));
  if (creates) mkdirat(root, name, S_IRWXU);
  return open_trusted(j, root, name, O_DIRECTORY | O_NOFOLLOW, &status);
}

static const char *entry_name(job *j, digest key) {
  return job_format(j, "%s%016" PRIx64 "%016" PRIx64, entry_prefix, key.high, key.low);
}

object_file disk_find(job *j, const char *folder, digest key) {
  struct stat status;
  entry_header header;
  int entry =
      open_trusted(j, open_shelf(j, folder, key, false), entry_name(j, key), O_NOFOLLOW, &status);
  if (entry < 0 || !S_ISREG(status.st_mode) || status.st_size > DISK_LIMIT / SHELVES ||
      !file_read(entry, &header, sizeof header) || !digest_equal(header.key, key))
    return (object_file){0};
  size_t size = (size_t)MAX(status.st_size - (off_t)sizeof header, 0);
  char *bytes = NEW(j, char, size);
  if (!file_read(entry, bytes, size) || !digest_equal(header.content, digest_of(bytes, size)))
    return (object_file){0};
  futimens(entry, NULL);
  return (object_file){bytes, size};
}

typedef struct {
  const char *name;
  int64_t bytes;
  double last_use;
} listed;

static int newest_first(const void *a, const void *b) {
  double x = ((const listed *)a)->last_use, y = ((const listed *)b)->last_use;
  return (x < y) - (x > y);
}

static void close_listing(void *listing) { closedir(listing); }

// What a killed writer left behind ages out with the rest.
static void trim(job *j, int shelf, int64_t limit) {
  int descriptor = openat(shelf, ".", O_RDONLY | O_CLOEXEC);
  DIR *listing = descriptor < 0 ? NULL : fdopendir(descriptor);
  if (!listing) {
    file_hold(j, descriptor);
    return;
  }
  job_defer(j, close_listing, listing);
  LIST(listed) files = {0};
  struct stat status;
  for (const struct dirent *file; (file = readdir(listing));)
    if (!strncmp(file->d_name, entry_prefix, strlen(entry_prefix)) &&
        !fstatat(shelf, file->d_name, &status, AT_SYMLINK_NOFOLLOW))
      PUSH(j, files,
           (listed){job_string(j, file->d_name), round_up(status.st_size + 1, BLOCK_BYTES),
                    (double)status.st_mtim.tv_sec + 1e-9 * (double)status.st_mtim.tv_nsec});
  if (files.count) qsort(files.at, (size_t)files.count, sizeof(listed), newest_first);
  for (int i = 0; i < files.count; i++) {
    limit -= files.at[i].bytes;
    if (limit < 0) unlinkat(shelf, files.at[i].name, 0);
  }
}

void disk_add(job *j, const char *folder, digest key, object_file object, int64_t limit) {
  int shelf = open_shelf(j, folder, key, true);
  if (shelf < 0 || (int64_t)object.size > limit / SHELVES / 2) return;
  entry_header header = {key, digest_of(object.bytes, object.size)};
  const char *name = entry_name(j, key), *temporary = file_temporary_name(j, name);
  struct iovec parts[] = {{&header, sizeof header}, {(void *)object.bytes, object.size}};
  if (file_create(shelf, temporary, S_IRUSR | S_IWUSR, parts, COUNT_OF(parts)) &&
      renameat(shelf, temporary, shelf, name))
    unlinkat(shelf, temporary, 0);
  trim(j, shelf, limit / SHELVES);
}
