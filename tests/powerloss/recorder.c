/* Preloaded into the firmware. Appends to $RECORDER_LOG what it does to the files under
 * $RECORDER_ROOT, and each line that it prints. It changes nothing that the firmware sees.
 *
 * A record is a line, "KIND INODE OFFSET LENGTH", and then LENGTH bytes. recording.py reads them.
 */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define NEXT(name) ((__typeof__(name) *)dlsym(RTLD_NEXT, #name))

static const char *root;
static int log_fd = -1;

__attribute__((constructor)) static void begin(void) {
    root = getenv("RECORDER_ROOT");
    log_fd = NEXT(open64)(getenv("RECORDER_LOG"), O_WRONLY | O_APPEND | O_CLOEXEC);
    if (!root || log_fd < 0) abort();
}

/* One writev in append mode, so that the records of two threads never mix. */
static void record(const char *kind, ino_t inode, off64_t offset, const void *data, size_t length) {
    char head[96];
    size_t used = snprintf(head, sizeof head, "%s %llu %lld %zu\n", kind,
                           (unsigned long long)inode, (long long)offset, length);
    struct iovec parts[] = {{head, used}, {(void *)data, length}};
    if (writev(log_fd, parts, 2) != (ssize_t)(used + length)) abort();
}

static int watched(const char *path) { return root && !strncmp(path, root, strlen(root)); }

static void record_file(const char *kind, int fd, off64_t offset, const void *data, size_t length) {
    char link[32], path[PATH_MAX] = "";
    struct stat status;
    int error = errno;
    snprintf(link, sizeof link, "/proc/self/fd/%d", fd);
    if (readlink(link, path, sizeof path - 1) > 0 && watched(path) && !fstat(fd, &status))
        record(kind, status.st_ino, offset, data, length);
    errno = error;
}

static void record_name(const char *kind, const char *path) {
    struct stat status = {0};
    int error = errno;
    stat(path, &status);
    record(kind, status.st_ino, 0, path, strlen(path));
    errno = error;
}

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
    va_end(rest);
    int is_new = watched(path) && flags & O_CREAT && access(path, F_OK);
    int fd = NEXT(open64)(path, flags, mode);
    if (fd >= 0 && is_new) record_name("create", path);
    if (fd >= 0 && flags & O_TRUNC) record_file("truncate", fd, 0, "", 0);
    return fd;
}
int open(const char *path, int flags, ...) __attribute__((alias("open64")));

int mkdir(const char *path, mode_t mode) {
    int failed = NEXT(mkdir)(path, mode);
    if (!failed && watched(path)) record_name("mkdir", path);
    return failed;
}

int unlink(const char *path) {
    int failed = NEXT(unlink)(path);
    if (!failed && watched(path)) record_name("unlink", path);
    return failed;
}

int rename(const char *from, const char *to) {
    char both[2 * PATH_MAX];
    int failed = NEXT(rename)(from, to);
    if (!failed && watched(to))
        record("rename", 0, 0, both, snprintf(both, sizeof both, "%s\n%s", from, to));
    return failed;
}

ssize_t pwrite64(int fd, const void *data, size_t length, off64_t offset) {
    ssize_t done = NEXT(pwrite64)(fd, data, length, offset);
    if (done > 0) record_file("write", fd, offset, data, done);
    return done;
}
ssize_t pwrite(int fd, const void *data, size_t length, off_t offset) {
    return pwrite64(fd, data, length, offset);
}

/* A line is recorded before anybody can read it, and a sync only once it has returned. */
ssize_t write(int fd, const void *data, size_t length) {
    if (fd == STDOUT_FILENO) record("print", 0, 0, data, length);
    ssize_t done = NEXT(write)(fd, data, length);
    if (done > 0) record_file("write", fd, lseek64(fd, 0, SEEK_CUR) - done, data, done);
    return done;
}

int ftruncate64(int fd, off64_t size) {
    int failed = NEXT(ftruncate64)(fd, size);
    if (!failed) record_file("truncate", fd, size, "", 0);
    return failed;
}
int ftruncate(int fd, off_t size) { return ftruncate64(fd, size); }

int fsync(int fd) {
    int failed = NEXT(fsync)(fd);
    if (!failed) record_file("sync", fd, 0, "", 0);
    return failed;
}

int fdatasync(int fd) {
    int failed = NEXT(fdatasync)(fd);
    if (!failed) record_file("sync", fd, 0, "", 0);
    return failed;
}
