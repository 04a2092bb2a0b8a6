#include "aot/output.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "support/file.h"
#include "support/numbers.h"

static const char *const extensions[] = {".o", ".a", ".so"};

static const char *final_path(const output *o, const char *extension) {
  return job_format(o->job, "%s%s%s", o->folder, o->stem, extension);
}

static const char *staged_path(const output *o, const char *extension) {
  return job_format(o->job, "%s/%s%s", o->staging, o->stem, extension);
}

static _Noreturn void fail_to_write(const output *o, const char *extension) {
  int cause = errno;
  const char *path = final_path(o, extension);
  errno = cause;
  job_fail(o->job, error_format(FRIT_ERROR_IO, "cannot write %s: %m", path));
}

static int remove_one(const char *path, const struct stat *status, int kind, struct FTW *place) {
  (void)status, (void)kind, (void)place;
  return remove(path);
}

static void remove_staging(void *folder) { nftw(folder, remove_one, 2, FTW_DEPTH | FTW_PHYS); }

// Found now, so that one file is never moved into place without the other.
static void refuse_folder(const output *o, const char *extension) {
  struct stat status;
  if (lstat(final_path(o, extension), &status) || !S_ISDIR(status.st_mode)) return;
  errno = EISDIR;
  fail_to_write(o, extension);
}

output output_begin(job *j, const char *path) {
  const char *name = basename(path), *dot = strrchr(name, '.');
  int kind = 0;
  while (dot && kind < COUNT_OF(extensions) && strcmp(dot, extensions[kind]) != 0) kind++;
  if (!dot || dot == name || kind == COUNT_OF(extensions))
    job_fail(j,
             error_format(FRIT_ERROR_INVALID, "%s: a library is NAME.so, NAME.a or NAME.o", path));
  // A tool must never take the path for an option.
  const char *start = *path == '/' || *path == '.' ? "" : "./";
  output o = {j, (output_kind)kind, job_format(j, "%s%.*s", start, (int)(name - path), path),
              job_format(j, "%.*s", (int)(dot - name), name)};
  refuse_folder(&o, dot);
  refuse_folder(&o, ".h");
  char *staging = file_temporary_name(j, final_path(&o, dot));
  if (mkdir(staging, S_IRWXU)) fail_to_write(&o, dot);
  job_defer(j, remove_staging, staging);
  o.staging = staging;
  return o;
}

static void stage_file(const output *o, const char *extension, const char *bytes, size_t size) {
  if (!file_create(AT_FDCWD, staged_path(o, extension), DEFFILEMODE,
                   &(struct iovec){(void *)bytes, size}, 1))
    fail_to_write(o, strcmp(extension, ".h") ? extensions[o->kind] : extension);
}

// Returns 0 or an errno.
static int start_tool(const char *const *command, int log, pid_t *child) {
  posix_spawn_file_actions_t actions;
  int cause = posix_spawn_file_actions_init(&actions);
  if (!cause) cause = posix_spawn_file_actions_adddup2(&actions, log, STDOUT_FILENO);
  if (!cause) cause = posix_spawn_file_actions_adddup2(&actions, log, STDERR_FILENO);
  if (!cause)
    cause = posix_spawnp(child, *command, &actions, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&actions);
  return cause;
}

// If the host ignores SIGCHLD the status is lost, but a tool that fails leaves no file to move.
static void run_tool(const output *o, const char *const *command) {
  enum { MOST_SHOWN = 2000 };
  const char *extension = extensions[o->kind], *path = final_path(o, extension);
  int log = file_hold(o->job, open(staged_path(o, ".log"), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  if (log < 0) fail_to_write(o, extension);
  pid_t child = 0;
  errno = start_tool(command, log, &child);
  if (errno)
    job_fail(o->job, error_format(FRIT_ERROR_IO, "%s needs the program '%s': %m", path, *command));
  int status = 0;
  TEMP_FAILURE_RETRY(waitpid(child, &status, 0));
  if (!status) return;
  char said[MOST_SHOWN] = {0};
  pread(log, said, sizeof said - 1, 0);
  job_fail(o->job,
           error_format(FRIT_ERROR_IO, "'%s' could not make %s:\n%s", *command, path, said));
}

// The pool's threads are never joined, so the library must never be unloaded.
static void link_shared(const output *o, const char *linker) {
  const char *from = staged_path(o, ".o"), *to = staged_path(o, ".so");
  const char *options = "-Wl,-z,nodelete,--as-needed";
  run_tool(o,
           (const char *[]){linker, "-shared", "-o", to, from, options, "-pthread", "-lm", NULL});
}

static void publish(const output *o, const char *extension) {
  const char *from = staged_path(o, extension), *to = final_path(o, extension);
  if (rename(from, to)) fail_to_write(o, extension);
}

void output_finish(const output *o, object_file code, const text *header, const machine *m,
                   const char *linker) {
  stage_file(o, ".o", code.bytes, code.size);
  stage_file(o, ".h", header->at, header->length);
  if (o->kind == OUTPUT_ARCHIVE)
    run_tool(o, (const char *[]){"ar", "rcsD", staged_path(o, ".a"), staged_path(o, ".o"), NULL});
  if (o->kind == OUTPUT_SHARED) link_shared(o, linker ? linker : machine_c_compiler(m));
  publish(o, extensions[o->kind]);
  publish(o, ".h");
}
