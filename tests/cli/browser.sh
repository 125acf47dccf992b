# Helpers for tests of pages in headless Chromium. Read after lib.sh:
#
#     . "$top/tests/cli/browser.sh"
#
#     check_with chromium 'the page has a chart' '
#         browse page.html >dom && contains dom "<svg"
#     '
#
# A start of the browser takes about a second, so ask one page many things.

: "${scratch:?lib.sh comes first}"

run_browser() {
    # Chromium refuses to run as root with its sandbox.
    [ "$(id -u)" -ne 0 ] || set -- --no-sandbox "$@"
    browser_home=$(mktemp -d "$scratch/browser.XXXXXX")
    HOME=$browser_home timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run \
        --disable-background-networking --disable-component-update --disable-sync \
        --user-data-dir="$browser_home" "$@" 2>"$scratch/browser.log" && return
    cat "$scratch/browser.log" >&2
    return 1
}

# browse FILE[#FRAGMENT]: prints the document as it stands once its scripts have run.
browse() {
    run_browser --dump-dom "file://$PWD/$1"
}

# browse_with FILE[#FRAGMENT] <SCRIPT: runs the JavaScript on standard input in the loaded page,
# and prints a line for each of its calls of say(VALUE). An exception is printed as a line too.
# The page's Content-Security-Policy, which would bar the script, is left out.
browse_with() {
    browse_file=${1%%#*}
    {
        sed '/<meta http-equiv="Content-Security-Policy"/d' "$browse_file"
        echo '<script>addEventListener("load", () => {'
        echo 'const said = [], say = (value) => said.push(value);'
        echo 'try {'
        cat
        echo '} catch (error) { say(error); }'
        printf '%s\n' 'document.documentElement.textContent = ["", ...said, ""].join("\n");'
        echo '});</script>'
    } >"driven-$browse_file"
    browse "driven-$1" >"$scratch/dom" &&
        sed '1,/<html/d; /^<\/html>/,$d; s/&lt;/</g; s/&gt;/>/g; s/&nbsp;/ /g; s/&amp;/\&/g' \
            "$scratch/dom"
}

# screenshot FILE[#FRAGMENT] PNG [WIDTH,HEIGHT]: for looking at a page by hand.
screenshot() {
    run_browser --hide-scrollbars --window-size="${3:-1280,900}" --screenshot="$2" "file://$PWD/$1"
}
