/* The front command: "partie TOOL" runs partie-TOOL, and "partie help TOPIC" shows a man page.
 * Its start-up is part of every tool's time, so it does no work before the exec. If it is linked
 * statically, it answers short queries itself, because starting partie-query takes longer than they
 * do. */
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/suggest.h"
#include "common/message.h"
#include "query/run.h"

static const struct tool {
    const char *name;
    const char *help;
} tools[] = {
    {"check", "replay games and report errors"},
    {"convert", "write games in another notation or format"},
    {"grep", "select games by tags, moves or positions"},
    {"tag", "set, remove and correct tags"},
    {"names", "find the different spellings of each player's name"},
    {"sort", "sort games"},
    {"uniq", "remove duplicate games"},
    {"split", "divide games among files"},
    {"stats", "count games, results, openings and endings"},
    {"pos", "show a position, its legal moves and its status"},
    {"index", "put games and all their positions into a database"},
    {"query", "ask a database what was played in a position"},
    {"serve", "explore the openings of a database in a web browser"},
    {"book", "make and read opening books"},
    {"analyse", "mark mistakes with an engine, or find puzzles"},
    {"repertoire", "check an opening repertoire, and compare it with games"},
    {"repair", "repair scanned or mistyped games"},
    {"chaturaji", "check, show and play the Indian dice chess for four players"},
    {"spark", "run check, grep, stats or index on many machines"},
};

/* The folders that may hold the man pages. A relative one starts at the program's own folder, which
 * covers a build tree and an installation that was moved. */
static const struct man_folder {
    const char *folder;
    bool by_section;
} man_folders[] = {
    {"man", false},
    {"../man", false},
    {"../share/man", true},
    {PARTIE_MANDIR, true},
};

/* Writes the folder of this program into FOLDER (PATH_MAX bytes), or "" if it is unknown. */
static void find_own_folder(char *folder, const char *called_as)
{
    ssize_t size = readlink("/proc/self/exe", folder, PATH_MAX - 1);
    if (size > 0)
        folder[size] = '\0';
    else if (!strchr(called_as, '/') || !realpath(called_as, folder))
        folder[0] = '\0';
    char *slash = strrchr(folder, '/');
    if (slash)
        slash[1] = '\0';
}

/* Writes a path into PATH, which has PATH_MAX bytes. False if it does not fit. */
PT_PRINTF(2, 3) static bool make_path(char *path, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(path, PATH_MAX, format, arguments);
    va_end(arguments);
    return size >= 0 && size < PATH_MAX;
}

static bool is_tool(const char *name)
{
    for (size_t i = 0; i < PT_COUNT(tools); i++)
        if (strcmp(name, tools[i].name) == 0)
            return true;
    return false;
}

static cli_exit refuse(const char *kind, const char *name)
{
    pt_suggestion suggestion = {.typed = pt_text_of(name)};
    for (size_t i = 0; i < PT_COUNT(tools); i++)
        pt_suggest(&suggestion, tools[i].name);
    pt_suggest(&suggestion, "help");
    if (is_tool(name))
        cli_error("partie-%s is neither beside partie nor on PATH", name);
    else if (suggestion.best && strcmp(suggestion.best, name) != 0)
        cli_error("unknown %s '%s'; did you mean '%s'?", kind, name, suggestion.best);
    else
        cli_error("unknown %s '%s'", kind, name);
    fputs("Try 'partie --help'.\n", stderr);
    return CLI_ERROR;
}

/* Runs the tool NAME, and sets ARGUMENTS[0] for it. Returns only on failure. */
static cli_exit run_tool(const char *folder, const char *name, char **arguments)
{
    static char path[PATH_MAX];
    if (strchr(name, '/') || strlen(name) > 100 || !make_path(path, "%spartie-%s", folder, name))
        return refuse("tool", name);

    arguments[0] = path;
    errno = ENOENT;
    if (*folder)
        execv(path, arguments);
    if (errno != ENOENT)
        return cli_error("%s: cannot run: %s", path, strerror(errno));

    arguments[0] = path + strlen(folder);
    execvp(arguments[0], arguments);
    /* A folder on PATH that may not be searched gives EACCES, whether or not the tool is in it. */
    if (errno != ENOENT && errno != EACCES)
        return cli_error("%s: cannot run: %s", arguments[0], strerror(errno));
    return refuse("tool", name);
}

/* Writes the path of the man page NAME into PATH. SECTIONS has a digit for each section to try. */
static bool find_page(char *path, const char *folder, const char *name, const char *sections)
{
    for (const struct man_folder *man_folder = man_folders;
         man_folder < man_folders + PT_COUNT(man_folders); man_folder++) {
        const char *base = man_folder->folder[0] == '/' ? "" : folder;
        for (const char *section = sections; *section; section++) {
            const char subfolder[] = {'/', 'm', 'a', 'n', *section, '\0'};
            if (make_path(path, "%s%s%s/%s.%c", base, man_folder->folder,
                          man_folder->by_section ? subfolder : "", name, *section) &&
                path[0] == '/' && access(path, R_OK) == 0)
                return true;
        }
    }
    return false;
}

/* We ask first because man exits with 16 for a missing page, and we must exit with 2. */
static bool man_has_page(const char *name)
{
    pid_t child = fork();
    if (child == 0) {
        int null = open("/dev/null", O_WRONLY);
        if (dup2(null, STDOUT_FILENO) >= 0 && dup2(null, STDERR_FILENO) >= 0)
            execlp("man", "man", "-w", name, (char *)NULL);
        _exit(EXIT_FAILURE);
    }
    int status = 0;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/* TOPIC is a tool, "partie" itself, "guide", or any other page partie-TOPIC. */
static cli_exit show_manual(const char *folder, const char *topic)
{
    bool is_guide = strcmp(topic, "guide") == 0;
    bool is_front = is_guide || strcmp(topic, "partie") == 0;
    char name[PATH_MAX], path[PATH_MAX];
    if (strchr(topic, '/') ||
        !make_path(name, "partie%s%s", is_front ? "" : "-", is_front ? "" : topic))
        return refuse("topic", topic);

    bool found = find_page(path, folder, name, is_guide ? "7" : "1753");
    if (found) {
        execlp("man", "man", path, (char *)NULL);
        execlp("mandoc", "mandoc", "-a", path, (char *)NULL);
    } else if (man_has_page(name)) {
        /* A package may have compressed the page, or put it elsewhere. */
        if (is_guide)
            execlp("man", "man", "7", name, (char *)NULL);
        else
            execlp("man", "man", name, (char *)NULL);
    }

    char *ask_for_help[] = {NULL, "--help", NULL};
    if (is_tool(topic))
        return run_tool(folder, topic, ask_for_help);
    if (found)
        return cli_error("man is not installed; the page is %s", path);
    return refuse("topic", topic);
}

static void print_help(FILE *out)
{
    fputs("Usage: partie TOOL [ARGUMENT...]\n"
          "   or: partie help TOOL\n"
          "Check, convert, search and count records of chess games.\n"
          "\n"
          "Tools:\n",
          out);
    for (size_t i = 0; i < PT_COUNT(tools); i++)
        fprintf(out, "  %-12s%s\n", tools[i].name, tools[i].help);
    fputs("\n"
          "'partie TOOL --help' lists a tool's options, 'partie help TOOL' shows its manual,\n"
          "and 'partie help guide' has recipes.\n",
          out);
}

#ifdef PARTIE_STATIC_FRONT
/* A static program can safely load only the very libc that it was built with. It needs no library
 * for the queries that it answers, so the linker replaces dlopen with this. */
void *no_dlopen(const char *file, int mode) __asm__("__wrap_dlopen");
void *no_dlopen(const char *file, int mode)
{
    (void)file;
    (void)mode;
    return NULL;
}
#endif

int main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return CLI_ERROR;
    }
    const char *word = argv[1];
#ifdef PARTIE_STATIC_FRONT
    if (strcmp(word, "query") == 0) {
        int status = query_run(argc - 1, argv + 1, true);
        if (status != QUERY_NEEDS_LIBRARIES)
            return status;
    }
#endif
    bool wants_help =
        strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
    char folder[PATH_MAX];
    find_own_folder(folder, argv[0]);

    if (wants_help && argc > 2 && argv[2][0] != '-')
        return (int)show_manual(folder, argv[2]);
    if (wants_help) {
        print_help(stdout);
    } else if (strcmp(word, "--version") == 0) {
        puts(PACKAGE_STRING);
    } else if (strcmp(word, "--dump-options") == 0) {
        for (size_t i = 0; i < PT_COUNT(tools); i++)
            printf("%s\t\t\t\t%s\n", tools[i].name, tools[i].help);
    } else if (word[0] == '-') {
        return (int)refuse("option", word);
    } else {
        return (int)run_tool(folder, word, argv + 1);
    }
    return (int)cli_finish_stdout(CLI_DONE);
}
