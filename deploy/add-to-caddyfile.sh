#!/bin/sh
# add-to-caddyfile.sh NAME FILE: gives a Caddyfile what it lacks of ours, and keeps the rest.
set -eu
name=$1 file=$2 ours=$(dirname "$0")/Caddyfile

grep -qxF "$name {" "$file" || sed "1,/^}/d; s|DOMAIN|$name|" "$ours" >>"$file"
grep -q '^[[:space:]]*log adjutant {' "$file" && exit 0

# A Caddyfile has one block of global options, and it comes before all else.
options=$(sed '/^}/,$d; 1d' "$ours")
first=$(grep -nvE '^[[:space:]]*(#|$)' "$file" | head -n 1)
if echo "$first" | grep -qE '^[0-9]+:[[:space:]]*\{[[:space:]]*(#.*)?$'; then
  line=${first%%:*}
  merged=$(head -n "$line" "$file" && echo "$options" && tail -n "+$((line + 1))" "$file")
else
  merged=$(printf '{\n%s\n}\n\n' "$options" && cat "$file")
fi
printf '%s\n' "$merged" >"$file"
