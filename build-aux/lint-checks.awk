# Finds the commands in a shell test whose failure would go unnoticed.
#
# "set -e" ignores a failure on the left of "&&", so in "partie ... && contains ..." a failing tool
# only skips the assertion. That is harmless in the last statement of a check, whose status is the
# check's, and for the helpers of tests/cli/lib.sh, which record a failure themselves.

/^ *check(_with|_shared)? .*'$/ { in_check = 1; statement = suspect = ""; next }
/^ *'$/ { in_check = 0 }
!in_check { next }

suspect != "" {
    print suspect ": a failure on the left of && is ignored here; use two lines"
    suspect = ""
    failed = 1
}

{ statement = statement $0 }
/(&&|\||\\)$/ { next }

{
    gsub(/"[^"]*"/, "", statement)
    count = split(statement, commands, "&&")
    for (i = 1; i < count; i++)
        if (commands[i] ~ /(^|[{(|;]) *(partie[-a-z]*|grep|diff|!) [^|]*$/)
            suspect = FILENAME ":" FNR
    statement = ""
}

END { exit failed }
