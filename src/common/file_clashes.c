#include "common/file_clashes.h"

#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/atomic_file.h"
#include "io/magic.h"
#include "pipeline/batch_source.h"

/* Identifies a regular file. For one that does not exist yet, it holds the folder and the NAME. */
typedef struct file_id {
    bool is_known; /* false for a device or a pipe, which may be used twice */
    dev_t device;
    ino_t inode;
    char name[NAME_MAX + 1];
} file_id;

static file_id of_stream(int fd)
{
    struct stat info;
    if (fstat(fd, &info) != 0)
        return (file_id){0};
    return (file_id){S_ISREG(info.st_mode), info.st_dev, info.st_ino, ""};
}

static file_id of_future_file(const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    char folder[PATH_MAX];
    (void)snprintf(folder, sizeof folder, "%.*s.", (int)(name - path), path);
    struct stat info;
    if (stat(folder, &info) != 0)
        return (file_id){0};
    file_id file = {true, info.st_dev, info.st_ino, ""};
    (void)snprintf(file.name, sizeof file.name, "%s", name);
    return file;
}

/* DASH is the descriptor that the path "-" stands for. */
static file_id of_path(const char *path, int dash)
{
    struct stat info;
    if (strcmp(path, "-") == 0)
        return of_stream(dash);
    if (stat(path, &info) == 0)
        return (file_id){S_ISREG(info.st_mode), info.st_dev, info.st_ino, ""};
    pt_buffer followed = {0};
    pt_buffer_add_string(&followed, path);
    file_id file = of_future_file(pt_follow_links(&followed) ? path : followed.data);
    pt_buffer_free(&followed);
    return file;
}

static file_id of_option(const cli_named_file *file)
{
    return of_path(file->path, file->is_written ? STDOUT_FILENO : STDIN_FILENO);
}

static bool are_same(file_id a, file_id b)
{
    return a.is_known && b.is_known && a.device == b.device && a.inode == b.inode &&
           strcmp(a.name, b.name) == 0;
}

bool cli_is_same_file(const char *a, const char *b)
{
    return are_same(of_path(a, STDIN_FILENO), of_path(b, STDIN_FILENO));
}

static const char *name_of(const char *input)
{
    return strcmp(input, "-") == 0 ? "<stdin>" : input;
}

/* The one of INPUTS that is FILE, or "-" if standard input is; or NULL. */
static const char *find_input(file_id file, cli_strings inputs)
{
    for (size_t i = 0; file.is_known && i < inputs.count; i++)
        if (are_same(file, of_path(inputs.items[i], STDIN_FILENO)))
            return inputs.items[i];
    return are_same(file, of_stream(STDIN_FILENO)) ? "-" : NULL;
}

/* An option other than SELF that names FILE, or NULL. Several may name standard output as "-". */
static const cli_named_file *find_option(file_id file, const cli_named_file *self)
{
    size_t count = 0;
    const cli_named_file *files = cli_named_files(&count);
    for (size_t i = 0; i < count; i++) {
        bool are_dashes = self && strcmp(self->path, "-") == 0 && strcmp(files[i].path, "-") == 0;
        if (&files[i] != self && !are_dashes && are_same(file, of_option(&files[i])))
            return &files[i];
    }
    return NULL;
}

bool cli_file_is_in_use(const char *path, cli_strings inputs)
{
    file_id file = of_path(path, STDOUT_FILENO);
    return find_input(file, inputs) || find_option(file, NULL) ||
           are_same(file, of_stream(STDOUT_FILENO));
}

static bool is_database(const char *path)
{
    char head[PT_MAGIC_HEAD];
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    if (fd < 0)
        return false;
    ssize_t size = read(fd, head, sizeof head);
    close(fd);
    return size > 0 &&
           pt_file_type_of((pt_text){head, (size_t)size}, pt_text_of(path), false).class ==
               PT_FILE_DATABASE;
}

/* Exits on a clash. Returns the input that FILE replaces, if MAY_REPLACE allows it, or NULL. */
static const char *check_output(const cli_named_file *file, bool may_replace, cli_strings inputs)
{
    file_id target = of_option(file);
    const cli_named_file *other = find_option(target, file);
    if (other)
        cli_usage_error("--%s and --%s name the same file", file->option, other->option);
    for (size_t i = 0; i < inputs.count; i++)
        if (pt_is_part_of_input(file->path, inputs.items[i]))
            cli_usage_error("--%s would replace a file of the database %s", file->option,
                            inputs.items[i]);
    const char *input = find_input(target, inputs);
    if (input && (!may_replace || strcmp(file->path, "-") == 0))
        cli_usage_error("--%s would replace the input %s; write to another file", file->option,
                        name_of(input));
    if (input && is_database(file->path))
        cli_usage_error("--%s would replace the database %s", file->option, name_of(input));
    return input;
}

/* With ">>input", the tool would read its own output for ever. */
static void check_standard_output(cli_strings inputs)
{
    static const cli_named_file dash = {"", "-", true};
    file_id target = of_stream(STDOUT_FILENO);
    const cli_named_file *other = find_option(target, &dash);
    const char *path = other ? other->path : find_input(target, inputs);
    if (path)
        cli_usage_error("%s is also the standard output", name_of(path));
}

const char *cli_check_file_clashes(const char *output, bool rewrites, cli_strings inputs)
{
    const char *replaced = NULL;
    size_t count = 0;
    const cli_named_file *files = cli_named_files(&count);
    for (size_t i = 0; i < count; i++) {
        bool may_replace = rewrites && files[i].path == output;
        const char *input =
            files[i].is_written ? check_output(&files[i], may_replace, inputs) : NULL;
        replaced = input ? input : replaced;
    }
    if (!output)
        check_standard_output(inputs);
    return replaced;
}
