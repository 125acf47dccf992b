#include "io/permissions.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/text.h"

#ifdef __linux__
#include <linux/limits.h>
#include <sys/xattr.h>

static const char acl_name[] = "system.posix_acl_access";

/* VALUE is scratch space of XATTR_SIZE_MAX bytes. */
static bool copy_attribute(int fd, const char *path, const char *name, char *value)
{
    ssize_t size = getxattr(path, name, value, XATTR_SIZE_MAX);
    return size >= 0 && fsetxattr(fd, name, value, (size_t)size, 0) == 0;
}

/* These describe the old content, so they would be false of the new. */
static bool depends_on_content(pt_text name)
{
    return pt_text_is(name, "security.capability") || pt_text_is(name, "security.ima") ||
           pt_text_is(name, "security.evm");
}

/* Copies the ACL only if WITH_ACL. Sets *LACKS_ACL if the new file may lack the old one's ACL. */
static bool copy_attributes(int fd, const char *path, bool with_acl, bool *lacks_acl)
{
    /* The folder may have given the new file an ACL that the old one does not have. */
    (void)fremovexattr(fd, acl_name);
    char *names = malloc(XATTR_LIST_MAX + XATTR_SIZE_MAX);
    ssize_t size = names ? listxattr(path, names, XATTR_LIST_MAX) : -1;
    bool copied_all = size >= 0 || errno == ENOTSUP;
    *lacks_acl = !copied_all;
    for (ssize_t at = 0; at < size; at += (ssize_t)strlen(names + at) + 1) {
        pt_text name = pt_text_of(names + at);
        char *value = names + XATTR_LIST_MAX;
        if (pt_text_is(name, acl_name))
            *lacks_acl = !with_acl || !copy_attribute(fd, path, name.data, value);
        else if (!depends_on_content(name) && !copy_attribute(fd, path, name.data, value))
            /* The system's policy may forbid setting a security label, and then sets its own. */
            copied_all &= pt_text_starts(name, "security.");
    }
    free(names);
    return copied_all;
}
#else
static bool copy_attributes(int fd, const char *path, bool with_acl, bool *lacks_acl)
{
    (void)fd;
    (void)path;
    (void)with_acl;
    *lacks_acl = false;
    return true;
}
#endif

const char *pt_copy_permissions(int fd, const char *path, const struct stat *old)
{
    /* Only root can give a file away. Some file systems refuse even the owner that a file has. */
    if (fchown(fd, old->st_uid, old->st_gid) != 0)
        (void)!fchown(fd, (uid_t)-1, old->st_gid);
    struct stat fresh;
    if (fstat(fd, &fresh) != 0)
        return "owner";
    bool has_group = fresh.st_gid == old->st_gid;
    bool lacks_acl = false;
    bool has_attributes = copy_attributes(fd, path, has_group, &lacks_acl);

    /* With an ACL, the group's bits are its mask and say nothing of the group's own rights. */
    mode_t mode = old->st_mode & 0777;
    if (lacks_acl)
        mode &= 0700;
    else if (!has_group)
        mode &= ~(mode_t)070 | (mode & 07) << 3;
    (void)fchmod(fd, mode); /* some file systems have no modes */

    if (fresh.st_uid != old->st_uid)
        return "owner";
    if (!has_group)
        return "group";
    if (lacks_acl)
        return "access control list (ACL)";
    return has_attributes ? NULL : "extended attributes";
}
