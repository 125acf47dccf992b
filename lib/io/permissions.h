/* Copies who may use a file, and its extended attributes, to the new file that will replace it. */
#ifndef PT_IO_PERMISSIONS_H
#define PT_IO_PERMISSIONS_H

#include <sys/stat.h>

/* Gives the open file FD the owner, group, mode, access control list (ACL) and extended attributes
 * of the file PATH, whose status is OLD. Returns NULL, or words for what could not be copied, such
 * as "owner". Even then, no other user can do more with the new file than with the old one. */
const char *pt_copy_permissions(int fd, const char *path, const struct stat *old);

#endif
