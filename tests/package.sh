#!/usr/bin/env bash
# Installs the program from what `cargo package` packs, and opens the demo in an empty folder.
# With --git it is installed from the last commit instead. Needs curl.
set -euo pipefail
cd "$(dirname "$0")/.."
# The libraries are built only once; the program itself is built anew from its other place.
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$PWD/target}
scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || { kill "$server"; wait; }; rm -rf "$scratch"' EXIT

if [ "${1:-}" = --git ]; then
  source=(--git "file://$PWD" adjutant)
else
  cargo package --locked --no-verify --allow-dirty --target-dir "$scratch"
  tar -xzf "$scratch"/package/adjutant-*.crate -C "$scratch"
  source=(--path "$scratch"/adjutant-*)
fi
CARGO_INCREMENTAL=0 cargo install --locked --debug --root "$scratch/installed" "${source[@]}"
# So that the program cannot be leaning on its source.
rm -rf "$scratch"/adjutant-*

mkdir "$scratch/empty"
cd "$scratch/empty"
unset "${!ADJUTANT_@}"
ADJUTANT_LISTEN=127.0.0.1:0 ../installed/bin/adjutant serve --demo >../greeting &
server=$!
until grep -qs 'demo game' ../greeting; do
  kill -0 "$server"
  sleep 0.2
done

browse() { curl -fsSL --noproxy '*' -b ../cookies -c ../cookies "$@"; }
link=$(grep -o 'http://.*/link/.*' ../greeting | tail -n 1)
csrf=$(browse "$link" | sed -n 's/.*name="csrf" value="\([^"]*\)".*/\1/p' | tail -n 1)
browse "$link" --data "csrf=$csrf" >../desk
grep -q 'Stones River' ../desk
grep -q '<svg' ../desk
browse "${link%/link/*}$(grep -om1 '/static/[^"]*\.css' ../desk)" >../style
test -s ../style
echo "The installed program serves a player's desk of the demo."
