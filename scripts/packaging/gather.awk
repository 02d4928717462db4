# Puts together the Markdown of a manual page. Two kinds of line in its source are replaced:
#
#   @include FILE HEADING   by what stands under that heading in FILE, with its subsections
#   @commands               by a section for each command, from the help of the program $JUDGE

function give_up(message) {
    printf "%s:%d: %s\n", FILENAME, FNR, message >"/dev/stderr"
    exit 1
}

function include(file, heading,    line, level, found, fenced, depth) {
    while ((getline line <file) > 0) {
        if (line ~ /^```/)
            fenced = !fenced
        depth = !fenced && match(line, /^#+ /) ? RLENGTH - 1 : 0
        if (level && depth && depth <= level)
            level = 0
        if (level)
            print depth ? substr("######", 1, depth - level + 1) substr(line, depth + 1) : line
        else if (depth && substr(line, depth + 2) == heading)
            found = level = depth
    }
    close(file)
    if (!found)
        give_up(file " has no heading \"" heading "\"")
}

function literal(text) {
    gsub(/[*|[]/, "\\\\&", text)
    return text
}

# LINE is as in "  -t, --time SECONDS      Limit the CPU time of a run".
function put_flag(line,    spelling) {
    match(line, /^ +(-., )?--[^ ]+( [A-Z][A-Z_\/]*)? /)
    spelling = substr(line, 1, RLENGTH - 1)
    line = substr(line, RLENGTH + 1)
    sub(/^ +/, "", spelling)
    if (spelling != "-h, --help")
        print "| `" spelling "` | " literal(line) " |"
}

function put_command(name,    help, line, part) {
    help = "\"$JUDGE\" " name " --help"
    while ((help | getline line) > 0) {
        if (sub(/^Usage: /, "", line)) {
            print "## " line
        } else if (line == "Options:") {
            part = line
            print "| Option | Meaning |\n|---|---|"
        } else if (line == "Example:") {
            part = line
            print line "\n\n```"
        } else if (part == "Options:" && line != "") {
            put_flag(line)
        } else if (part == "Example:") {
            print substr(line, 3)
        } else if (line ~ /^ /) {
            print "```\n" substr(line, 3) "\n```"
        } else {
            print literal(line)
        }
    }
    if (close(help) != 0 || part != "Example:")
        give_up("cannot read the help of " name)
    print "```\n"
}

function put_commands(    help, line, listing, words, count) {
    help = "\"$JUDGE\" --help"
    while ((help | getline line) > 0) {
        if (listing && split(line, words) > 0) {
            put_command(words[1])
            count++
        } else {
            listing = line == "Commands:"
        }
    }
    if (close(help) != 0 || !count)
        give_up("cannot read the list of commands")
}

$1 == "@include" {
    include($2, substr($0, length($1 " " $2 " ") + 1))
    next
}

$1 == "@commands" {
    put_commands()
    next
}

{ print }
