/*
 * Preloaded into a process, makes each of its syncs last at least SYNC_NANOS. Syncs that run at once overlap, as they do
 * on a network disk. A write is a sync if its file was opened with O_DSYNC or O_SYNC.
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#undef _FILE_OFFSET_BITS
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <sys/mman.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

#define NANOS_PER_SECOND 1000000000L
#define TRACKED_FILES 65536

/* Spares every other write, such as a socket's, the system call that asks for a file's flags. */
static volatile bool opened_to_sync[TRACKED_FILES];

static bool syncs_on_write(int file) {
    if (file < 0 || (file < TRACKED_FILES && !opened_to_sync[file])) {
        return false;
    }
    int flags = fcntl(file, F_GETFL);
    return flags != -1 && (flags & O_DSYNC);
}

static void sleep_out_sync(struct timespec start) {
    long nanos = start.tv_nsec + SYNC_NANOS;
    struct timespec end = {start.tv_sec + nanos / NANOS_PER_SECOND, nanos % NANOS_PER_SECOND};
    while (clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &end, NULL) == EINTR) {
    }
}

/* Declares `real`, the C library's own function of that name. */
#define FIND_REAL(name) \
    static __typeof__(name) *real; \
    if (!real) { \
        real = dlsym(RTLD_NEXT, #name); \
    }

#define SLOWED(type, name, parameters, arguments, is_sync) \
    type name parameters { \
        FIND_REAL(name) \
        if (!(is_sync)) { \
            return real arguments; \
        } \
        struct timespec start; \
        clock_gettime(CLOCK_MONOTONIC, &start); \
        type result = real arguments; \
        sleep_out_sync(start); \
        return result; \
    }

#define TRACKED(name, parameters, arguments) \
    int name parameters { \
        FIND_REAL(name) \
        va_list rest; \
        va_start(rest, flags); \
        mode_t mode = (flags & O_CREAT) || (flags & O_TMPFILE) == O_TMPFILE ? va_arg(rest, mode_t) : 0; \
        va_end(rest); \
        int file = real arguments; \
        if (file >= 0 && file < TRACKED_FILES) { \
            opened_to_sync[file] = flags & O_DSYNC; \
        } \
        return file; \
    }

SLOWED(int, fsync, (int file), (file), true)
SLOWED(int, fdatasync, (int file), (file), true)
SLOWED(int, msync, (void *at, size_t size, int flags), (at, size, flags), flags & MS_SYNC)
SLOWED(ssize_t, write, (int file, const void *bytes, size_t size), (file, bytes, size), syncs_on_write(file))
SLOWED(ssize_t, writev, (int file, const struct iovec *parts, int count), (file, parts, count), syncs_on_write(file))
SLOWED(ssize_t, pwrite, (int file, const void *bytes, size_t size, off_t at), (file, bytes, size, at), syncs_on_write(file))
SLOWED(ssize_t, pwrite64, (int file, const void *bytes, size_t size, off64_t at), (file, bytes, size, at), syncs_on_write(file))

TRACKED(open, (const char *path, int flags, ...), (path, flags, mode))
TRACKED(open64, (const char *path, int flags, ...), (path, flags, mode))
TRACKED(openat, (int folder, const char *path, int flags, ...), (folder, path, flags, mode))
TRACKED(openat64, (int folder, const char *path, int flags, ...), (folder, path, flags, mode))
