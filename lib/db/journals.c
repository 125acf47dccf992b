#include "db/journals.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

#include "base/bytes.h"

typedef struct journal {
    const char *suffix;
    uint32_t magic[2]; /* the first four bytes, for either byte order of the machine */
    bool has_locks;
} journal;

static const journal journals[] = {
    {"-journal", {0xd9d505f9, 0xd9d505f9}, false},
    {"-wal", {0x377f0682, 0x377f0683}, false},
    {"-shm", {0x18e22d00, 0x002de218}, true},
};

/* False if the name is so long that no file can have it. */
static bool name_journal(char name[PATH_MAX], const char *path, const journal *kind)
{
    return snprintf(name, PATH_MAX, "%s%s", path, kind->suffix) < PATH_MAX;
}

/* A journal is empty or starts with zeros until SQLite has written its header. */
static bool is_foreign(const char *name, const journal *kind)
{
    int fd = open(name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
    if (fd < 0)
        return false;
    char start[4] = {0};
    bool has_bytes = pread(fd, start, sizeof start, 0) > 0;
    close(fd);
    uint32_t magic = pt_load_be32(start);
    return has_bytes && magic != 0 && magic != kind->magic[0] && magic != kind->magic[1];
}

bool pt_journals_check(pt_db *db, const char *path, bool for_writing)
{
    char name[PATH_MAX];
    for (const journal *kind = journals; kind < journals + PT_COUNT(journals); kind++)
        if ((for_writing || !kind->has_locks) && name_journal(name, path, kind) &&
            is_foreign(name, kind))
            return pt_db_fail(db, PT_ERR_IO,
                              "SQLite would take %s for its journal and destroy it; "
                              "rename that file or the database",
                              name);
    return true;
}

bool pt_journals_exist(const char *path)
{
    char name[PATH_MAX];
    for (const journal *kind = journals; kind < journals + PT_COUNT(journals); kind++)
        if (name_journal(name, path, kind) && access(name, F_OK) == 0)
            return true;
    return false;
}

bool pt_journals_remove(pt_db *db, const char *path)
{
    char name[PATH_MAX];
    for (const journal *kind = journals; kind < journals + PT_COUNT(journals); kind++)
        if (name_journal(name, path, kind) && !is_foreign(name, kind) && unlink(name) != 0 &&
            errno != ENOENT && errno != ENAMETOOLONG)
            return pt_db_fail_system(db, errno, "remove an old journal of");
    return pt_db_ok(db);
}
