# judge doctor

load helpers
load packages

@test "the doctor names the tier that a run gets, and the toolchains" {
    judge 0 exec --json -- true </dev/null
    local tier
    tier=$(jq -r .sandbox <<<"$OUT")
    judge 0 doctor --json
    record ".type == \"doctor\" and .sandbox == \"$tier\" and .cores >= 1"
    record ".kernel | contains(\"$(uname -r)\")"
    record ".languages[0] | .name == \"c\" and .version == \"$(gcc --version | head -n 1)\""
}

@test "a toolchain that is missing or broken is explained" {
    put broken '#!/bin/sh' 'echo "no licence" >&2' 'exit 1'
    chmod +x broken
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'java: {compiler: no-such-javac}' \
        "c: {compiler: $WORK/broken}"
    judge 0 doctor --json
    record '.languages[] | select(.name == "java") | .program == null and
        (.obstacle | endswith("install the package default-jdk-headless"))'
    record '.languages[0].obstacle | endswith("broken failed: no licence")'
}

@test "without user namespaces, the doctor says why and how to get them" {
    local confined=(bwrap --unshare-user --disable-userns --dev-bind / /)
    "${confined[@]}" true || skip 'bwrap cannot take user namespaces away here'
    OUT=$("${confined[@]}" "$JUDGE" doctor --json)
    record '.sandbox != "namespaces" and .sandbox != null'
    record '.better_tiers[0] | .name == "namespaces" and .obstacle != "" and .remedy != ""'
    OUT=$("${confined[@]}" "$JUDGE" doctor)
    contains "$OUT" 'namespaces  does not work: '
    contains "$OUT" 'is in force'
}

@test "a fault in the settings is refused" {
    put "$XDG_CONFIG_HOME/judge/languages.yaml" 'c: [1'
    refused 'languages.yaml:' doctor
}
