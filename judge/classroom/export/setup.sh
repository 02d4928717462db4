#!/bin/sh
# Gradescope runs this once, as root, on Ubuntu or Debian. It builds the judge for that system.
set -eu
cd "$(dirname "$0")"

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends make PACKAGES

mkdir -p judge
tar -xzf judge-source.tar.gz -C judge
judge/scripts/setup build
make -C judge -j"$(nproc)" CFLAGS=-O2
install judge/build/judge /usr/local/bin/judge
rm -r judge
