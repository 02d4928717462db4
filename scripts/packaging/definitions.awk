# Rewrites the Markdown of a manual page for a terminal. lowdown would make a table a grid, which
# cells of whole sentences overflow, so each row becomes a definition of its first cell.

function split_row(cells,    count, i) {
    gsub(/\\\|/, "\001")
    gsub(/^\| *| *\|$/, "")
    count = split($0, cells, / *\| */)
    for (i = 1; i <= count; i++)
        gsub("\001", "|", cells[i])
    return count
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
    print "\n" cells[1] "\n:" text named
}

/^```/ && (fenced = !fenced) { print "" }
fenced { print; next }
/^# / { $0 = toupper($0) }
!/^\|/ { rows = 0; print; next }

# A title such as "Field of a group" tells a table from its neighbours. "Key" would add nothing.
++rows == 1 && split_row(titles) && titles[1] ~ / / { print "\n" titles[1] ":" }
rows > 2 { put_row() }
