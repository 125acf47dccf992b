AC_PREREQ([2.69])
AC_INIT([partie], [0.3.0])
AC_CONFIG_SRCDIR([lib/base/status.h])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([1.14 foreign no-dependencies subdir-objects tar-ustar -Wall -Wno-portability -Wno-extra-portability])
AM_SILENT_RULES([yes])

# The optimisation level is set in build-aux/quick-build.mk. For debugging, give CFLAGS=-g.
: "${CFLAGS=}"
: "${AR_FLAGS=cr}" "${ARFLAGS=cr}"
AC_SUBST([ARFLAGS])
AC_PROG_CC
AC_PROG_AWK
AC_SYS_LARGEFILE
AC_PROG_LN_S
AC_PROG_RANLIB
AC_CHECK_TOOL([AR], [ar])

m4_ifndef([PKG_PROG_PKG_CONFIG], [m4_fatal([install pkg-config (Debian: pkgconf)])])
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian: pkgconf)])])

dnl PT_LIBRARY(PREFIX, MODULE, LEAST-VERSION, DEBIAN-PACKAGE) finds a library with pkg-config.
dnl One that is missing or too old is only noted, so that one run names them all.
AC_DEFUN([PT_MISSING], [missing="$missing
  $1" packages="$packages $2"])
AC_DEFUN([PT_LIBRARY], [PKG_CHECK_MODULES([$1], [$2 >= $3], [], [PT_MISSING([$2 $3 or later], [$4])])])
missing= packages=
# For ZSTD_compressStream2.
PT_LIBRARY([ZSTD], [libzstd], [1.4.0], [libzstd-dev])
# For SQLITE_DBCONFIG_TRUSTED_SCHEMA.
PT_LIBRARY([SQLITE], [sqlite3], [3.31.0], [libsqlite3-dev])
# For PCRE2_MATCH_INVALID_UTF.
PT_LIBRARY([PCRE2], [libpcre2-8], [10.34], [libpcre2-dev])
PT_LIBRARY([UTF8PROC], [libutf8proc], [2.3.0], [libutf8proc-dev])
PT_LIBRARY([LZMA], [liblzma], [5.0.0], [liblzma-dev])
# Only the tests link this, to make gzip data with another library than the one that reads it.
PT_LIBRARY([ZLIB], [zlib], [1.2.3], [zlib1g-dev])
# Only partie-serve links this. For enum MHD_Result.
PT_LIBRARY([MICROHTTPD], [libmicrohttpd], [0.9.71], [libmicrohttpd-dev])
# These are loaded on first use (lib/io/dynamic_library.h). The build needs only their headers.
PT_LIBRARY([UNARR], [libunarr], [1.0.0], [libunarr-dev])
PT_LIBRARY([UCHARDET], [uchardet], [0.0.6], [libuchardet-dev])
PT_LIBRARY([ARCHIVE], [libarchive], [3.4.0], [libarchive-dev])
PT_LIBRARY([ISAL], [libisal], [2.26.0], [libisal-dev])
PT_LIBRARY([DEFLATE], [libdeflate], [1.0], [libdeflate-dev])
PT_LIBRARY([YAJL], [yajl], [2.1.0], [libyajl-dev])
AC_CHECK_HEADER([bzlib.h], [AC_SUBST([BZIP2_LIBS], [-lbz2])], [PT_MISSING([libbz2], [libbz2-dev])], [ ])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing or too old:$missing
On Debian: apt-get install$packages])])
AC_SEARCH_LIBS([dlopen], [dl])

WARNINGS="-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes -Wmissing-prototypes"
WARNINGS="$WARNINGS -Wold-style-definition -Wformat=2 -Wvla -Wundef -Wpointer-arith"
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

dnl PT_IF_LINKS(WHAT, FLAGS, ACTION) runs ACTION if a program can be built with FLAGS.
AC_DEFUN([PT_IF_LINKS], [
    AC_MSG_CHECKING([for $1])
    saved_LIBS=$LIBS
    LIBS="$2 $LIBS"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [AC_MSG_RESULT([yes]); $3], [AC_MSG_RESULT([no])])
    LIBS=$saved_LIBS])

# These flags turn off the passes of gcc's -O1 that cost the most time for the least gain, and
# limit inlining to small functions. -foptimize-strlen expands the comparisons of short strings.
# Without those passes, gcc cannot tell which variables are initialised.
# See build-aux/quick-build.mk.
flags="--param=max-inline-insns-single=15 -fira-region=one -fno-cprop-registers -fno-dse"
flags="$flags -fno-forward-propagate -fno-if-conversion2 -fno-ipa-modref -fno-move-loop-invariants"
flags="$flags -fno-shrink-wrap -fno-thread-jumps -fno-tree-bit-ccp -fno-tree-ch -fno-tree-copy-prop"
flags="$flags -fno-tree-dominator-opts -fno-tree-dse -fno-tree-loop-optimize -fno-tree-pta"
flags="$flags -fno-tree-reassoc -fno-tree-sink -fno-tree-slsr -foptimize-strlen"
flags="$flags -Wno-maybe-uninitialized"

# These turn off the passes of -O2 that only the hottest loops need.
hot_flags="-fno-code-hoisting -fno-dse -fno-gcse -fno-ipa-bit-cp -fno-ipa-icf -fno-ipa-modref"
hot_flags="$hot_flags -fno-ipa-vrp -fno-rerun-cse-after-loop -fno-schedule-insns2"
hot_flags="$hot_flags -fno-tree-slp-vectorize -fno-tree-slsr -fno-crossjumping"
hot_flags="$hot_flags -fno-tree-tail-merge -fno-cse-follow-jumps"
PT_IF_LINKS([flags that shorten compilation], [-Werror $flags $hot_flags], [
    AC_SUBST([FEWER_PASSES], [$flags])
    AC_SUBST([FEWER_HOT_PASSES], [$hot_flags])])

# A tool loads only the libraries that it calls, since start-up is most of a query's time.
PT_IF_LINKS([the linker's --as-needed], [-Wl,--as-needed], [AC_SUBST([AS_NEEDED], [-Wl,--as-needed])])

# Starting a second program and loading its libraries would take half of a small query's time. So
# partie is linked statically and answers such queries itself, and partie-query has all libraries
# but libc inside it.
# -static-pie tests both at once: that libc has an archive, and that the others are relocatable.
AC_ARG_ENABLE([static-front],
    [AS_HELP_STRING([--disable-static-front], [link partie and partie-query to shared libraries, which makes them start more slowly])])
AS_CASE(["$CFLAGS"], [*-fsanitize=*], [enable_static_front=no])
AS_IF([test "$enable_static_front" != no], [
    archives="$SQLITE_LIBS $PCRE2_LIBS $ZSTD_LIBS $BZIP2_LIBS $LZMA_LIBS $ZLIB_LIBS $UTF8PROC_LIBS"
    PT_IF_LINKS([static libraries], [-static-pie -fPIE -Wl,-u,sqlite3_open $archives -pthread -lm], [
        AC_SUBST([FRONT_LDFLAGS], ["-static -Wl,--wrap=dlopen"])
        AC_DEFINE([PARTIE_STATIC_FRONT], [1], [Define if partie is linked statically.])
        AC_SUBST([STATIC_QUERY_LIBS], ["-Wl,-Bstatic $archives -Wl,-Bdynamic"])])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
