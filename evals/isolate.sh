#!/bin/sh
# Runs a command where only loopback exists and no system-wide host settings apply.
set -eu
if [ "${1:-}" != --inside ]; then
  [ "$(id -u)" = 0 ] && user= || user=--map-root-user
  exec unshare $user --net --mount sh "$0" --inside "$@"
fi
shift
PATH="$PATH:/usr/sbin:/sbin" ip link set lo up
kept=$(mktemp -d)
# alternatives holds the links behind awk and its like.
for name in passwd group hosts alternatives; do [ ! -e "/etc/$name" ] || cp -a "/etc/$name" "$kept"; done
mount -t tmpfs tmpfs /etc
cp -a "$kept"/* /etc
rm -r "$kept"
exec env -i PATH="$PATH" HOME=/nonexistent LANG=C.UTF-8 NO_COLOR="${NO_COLOR:-}" "$@"
