# Installing. An ordinary user builds a clone of the last commit, installs it and packages it. Then
# the clone is deleted, and what is left has to work.

load ../e2e/helpers
load ../e2e/ways

become_user() {
    if [ "$EUID" = 0 ]; then enter_way any-stranger; else enter_way any-self; fi
}

# in_clone ARGUMENT...: runs make as that user, free of any make around the tests.
in_clone() {
    as_user env -i PATH=/usr/bin:/bin HOME="$PLACE/home" make -s -C "$PLACE/clone" CFLAGS=-O0 "$@"
}

listing() {
    (cd "$1" && find . -mindepth 1 -printf '%y %P\n' | sort)
}

setup_file() {
    git -C "$ROOT" rev-parse HEAD >/dev/null || return 0
    export PLACE=$BATS_FILE_TMPDIR/place
    export PREFIX_FOLDER="$PLACE/home/my 'own' tools"
    become_user
    umask 022
    chmod a+x "$BATS_RUN_TMPDIR" "${BATS_FILE_TMPDIR%/*}" "$BATS_FILE_TMPDIR"
    mkdir -p "$PLACE"/{home,used/programs,used/share/man/man1}
    git -c advice.detachedHead=false clone -q --depth 1 "file://$ROOT" "$PLACE/clone"
    cp "$ROOT/solutions/sortcards/insertion_sort.c" "$PLACE/home"
    touch "$PLACE/used/programs/other"
    ln -s programs "$PLACE/used/bin"
    chown -R "$USER_ID" "$PLACE"

    in_clone -j "$(nproc)" install "PREFIX=~/my 'own' tools"
    in_clone install PREFIX=/opt/judge "DESTDIR=$PLACE/a stage"
    if command -v dpkg-shlibdeps >/dev/null; then
        in_clone deb
        mv "$PLACE"/clone/build/judge_*.deb "$PLACE/judge.deb"
    fi
    install_twice_and_remove
    rm -rf "$PLACE/clone"
}

# Leaves listings of a prefix that was in use already, for the tests to compare.
install_twice_and_remove() {
    local old=share/judge/problems/sortcards/data/secret/dropped.in
    listing "$PLACE/used" >"$PLACE/before"
    in_clone install "PREFIX=$PLACE/used"
    listing "$PLACE/used" >"$PLACE/first"
    as_user touch "$PLACE/used/$old"
    echo "$old" >>"$PLACE/used/share/judge/installed-files"
    in_clone install "PREFIX=$PLACE/used"
    listing "$PLACE/used" >"$PLACE/second"
    as_user touch "$PLACE/used/share/judge/problems/mine.txt"
    in_clone uninstall "PREFIX=$PLACE/used"
    listing "$PLACE/used" >"$PLACE/after"
}

setup() {
    [ -n "${PLACE-}" ] || skip 'this is not a git checkout'
    become_user
    WORK=$BATS_TEST_TMPDIR
    cd "$PLACE/home" || return
}

as_installed() {
    as_user env -i PATH=/usr/bin:/bin HOME="$PLACE/home" JUDGE_PREPARE=0 "$PROGRAM" "$@"
}

# judges PROGRAM PREFIX: expects it to find the three problems below PREFIX, and to judge.
judges() {
    # shellcheck disable=SC2034 # judge runs it
    local PROGRAM=$1 JUDGE=as_installed
    [[ ! -e $PLACE/clone && $(as_user id -u) != 0 ]]
    judge 0 list --json
    # shellcheck disable=SC2016 # jq's variable
    records 'map(.path) == (["bridgehand", "revealincreasing", "sortcards"] | map($folder + .))' \
        --arg folder "$(realpath "$2")/share/judge/problems/"
    judge 0 run SortCards insertion_sort.c --no-cache --json
    record '.verdict == "AC" and (.cases | length) > 20'
}

@test "installed in a home folder, it judges from anywhere" {
    judges "$PREFIX_FOLDER/bin/judge" "$PREFIX_FOLDER"
}

@test "the prefix may be moved and the program linked to, and no folder beside it hides a problem" {
    cp -a "$PLACE/a stage/opt/judge" "$PLACE/moved"
    mkdir -p "$PLACE/moved/problems/sortcards"
    touch "$PLACE"/moved/problems/sortcards/1.{in,ans}
    ln -s "$PLACE/moved/bin/judge" "$PLACE/link"
    judges "$PLACE/link" "$PLACE/moved"
}

@test "the pages, the completion, the schema and the scripts are installed" {
    cd "$PREFIX_FOLDER"
    ls share/man/man1/judge.1 share/man/man5/judge.yaml.5 share/judge/record.schema.json \
        share/bash-completion/completions/judge share/doc/judge/{LICENSE,docs/guides/solver.md}
    [ -x bin/judge-all ]
    contains "$(env -u JUDGE PATH=/usr/bin:/bin bin/grade-cluster --help)" 'Usage: grade-cluster'
    [ -z "$(find . ! -perm -o=r -o -perm /go=w)" ]
}

@test "a second installation drops the first one's files, and uninstalling leaves the user's" {
    diff "$PLACE/first" "$PLACE/second"
    grep -qx 'f programs/judge' "$PLACE/first"
    printf '%s\n' 'd share/judge' 'd share/judge/problems' 'f share/judge/problems/mine.txt' |
        sort - "$PLACE/before" | diff - "$PLACE/after"
}

@test "uninstalling takes away the folders that installing made, and needs no build" {
    cp -a "$PLACE/a stage" "$WORK/stage"
    make -s -C "$ROOT" uninstall BUILD="$WORK/none" PREFIX=/opt/judge DESTDIR="$WORK/stage"
    [ -z "$(ls -A "$WORK")" ]
    run make -s -C "$ROOT" uninstall PREFIX=/opt/judge DESTDIR="$WORK/stage"
    [ "$status" != 0 ]
    contains "$output" 'has put nothing in'
}

@test "the package declares what it needs, and works where it is unpacked" {
    [ -e "$PLACE/judge.deb" ] || skip 'dpkg-dev is not installed'
    local depends
    depends=$(dpkg-deb --field "$PLACE/judge.deb" Depends)
    for package in libseccomp2 libsqlite3-0 libarchive13 libicu gcc; do contains "$depends" "$package"; done
    [ -z "$(dpkg-deb --contents "$PLACE/judge.deb" | awk '$2 != "root/root"')" ]
    dpkg-deb --extract "$PLACE/judge.deb" "$PLACE/unpacked"
    judges "$PLACE/unpacked/usr/bin/judge" "$PLACE/unpacked/usr"
}
