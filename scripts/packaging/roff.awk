# Turns the Markdown that docs/ is written in into a manual page. The variables name, section, day
# and version fill its header.
#
# It knows headings, paragraphs, lists, fenced code, tables, code spans, bold text and links. General
# converters make a table a grid, which cells of whole sentences overflow on a terminal. Here each row
# becomes a paragraph under its first cell.

BEGIN {
    printf ".TH %s %s %s \"%s\"\n.nr HY 0\n.nh\n.ad l\n", toupper(name), section, day, version
    ESCAPES["\\"] = "\\e"
    ESCAPES["-"] = "\\-"
    ESCAPES["'"] = "\\(aq"
    ESCAPES["\""] = "\\(dq"
    ESCAPES["`"] = "\\(ga"
    ESCAPES["^"] = "\\(ha"
    ESCAPES["~"] = "\\(ti"
    LINE_WIDTH = 78
    PIPE = "\001" # stands for \| while a row is split
}

function escaped(text,    result, i, letter) {
    for (i = 1; i <= length(text); i++) {
        letter = substr(text, i, 1)
        result = result (letter in ESCAPES ? ESCAPES[letter] : letter)
    }
    return result
}

# A link to another page of docs/ names it, since those are installed too.
function link(label, target) {
    sub(/#.*/, "", target)
    if (target ~ /^\.\./ || target == "" || target == label)
        return formatted(label)
    return formatted(label) " (" escaped(target) ")"
}

function formatted(text,    result, mark, middle) {
    while (match(text, /`[^`]+`|\*\*[^*]+\*\*|\[[^]]+\]\([^)]+\)|\\[*|[]/)) {
        result = result escaped(substr(text, 1, RSTART - 1))
        mark = substr(text, RSTART, RLENGTH)
        text = substr(text, RSTART + RLENGTH)
        if (mark ~ /^\\/) {
            result = result substr(mark, 2)
        } else if (mark ~ /^\[/) {
            middle = index(mark, "](")
            result = result link(substr(mark, 2, middle - 2),
                                 substr(mark, middle + 2, length(mark) - middle - 2))
        } else {
            gsub(mark ~ /^`/ ? "`" : "\\*", "", mark)
            result = result "\\fB" escaped(mark) "\\fR"
        }
    }
    return result escaped(text)
}

function put_line(line) {
    print line ~ /^\./ ? "\\&" line : line
}

function put_filled(text,    words, count, i, line) {
    count = split(text, words, " ")
    for (i = 1; i <= count; i++) {
        if (line != "" && length(line " " words[i]) > LINE_WIDTH) {
            put_line(line)
            line = ""
        }
        line = line (line == "" ? "" : " ") words[i]
    }
    if (line != "")
        put_line(line)
}

function begin_paragraph() {
    if (!after_heading)
        print ".PP"
    after_heading = 0
}

function end_paragraph() {
    put_filled(formatted(paragraph))
    paragraph = ""
}

function split_row(cells,    row, count, i) {
    row = $0
    gsub(/\\\|/, PIPE, row)
    gsub(/^\| *| *\|$/, "", row)
    count = split(row, cells, / *\| */)
    for (i = 1; i <= count; i++)
        gsub(PIPE, "|", cells[i])
    return count
}

# A title such as "Field of a group" tells a table from its neighbours. "Key" would add nothing.
function put_titles() {
    split_row(titles)
    if (titles[1] ~ / /) {
        begin_paragraph()
        put_filled(formatted(titles[1] ":"))
    }
}

# Where a table has more than two columns, those that do not explain the first are named.
function put_row(    cells, count, i, text, named) {
    count = split_row(cells)
    for (i = 2; i <= count; i++) {
        if (count == 2 || titles[i] ~ /^(Meaning|Means)$/)
            text = text " " cells[i]
        else if (cells[i] != "")
            named = named " " titles[i] ": " cells[i] (cells[i] ~ /\.$/ ? "" : ".")
    }
    print ".TP"
    put_line(formatted(cells[1]))
    put_filled(formatted(text named))
    after_heading = 0
}

# Code that follows code joins it, so the end of a block waits for the next line.
code_ended {
    code_ended = 0
    if (/^```/) {
        in_code = 1
        next
    }
    print ".EE\n.RE"
}

/^```/ {
    if (!in_code) {
        end_paragraph()
        begin_paragraph()
        print ".RS 4\n.EX"
    }
    code_ended = in_code
    in_code = !in_code
    next
}

in_code {
    put_line(escaped($0))
    next
}

/^\|/ {
    end_paragraph()
    if (++rows == 1)
        put_titles()
    else if (rows > 2)
        put_row()
    next
}

{ rows = 0 }

/^#+ / {
    end_paragraph()
    heading = substr($0, length($1) + 2)
    gsub(/`/, "", heading)
    print $1 == "#" ? ".SH " escaped(toupper(heading)) : ".SS " escaped(heading)
    after_heading = 1
    next
}

/^(-|[0-9]+\.) / {
    end_paragraph()
    print ".IP " ($1 == "-" ? "\\(bu" : $1) " 3"
    paragraph = substr($0, length($1) + 2)
    after_heading = 0
    next
}

/^$/ {
    end_paragraph()
    next
}

{
    if (paragraph == "")
        begin_paragraph()
    paragraph = paragraph " " $0
}

END {
    end_paragraph()
    if (code_ended)
        print ".EE\n.RE"
}
