#!/usr/bin/env bash
# Runs Schemathesis against a server of its own, with a real game on each battlefield.
# Usage: tests/schemathesis.sh ADJUTANT [options of `schemathesis run`]. Needs curl and Python 3.
set -euo pipefail
adjutant=$(realpath "$1")
shift
cd "$(mktemp -d)"
unset "${!ADJUTANT_@}"
# The mail stays in the outbox, which spares the drawing of maps.
export ADJUTANT_LISTEN=127.0.0.1:0 ADJUTANT_REQUESTS_PER_MINUTE=0 ADJUTANT_MAILS_PER_DAY=1 no_proxy=127.0.0.1

token=$("$adjutant" token moderator@example.test --admin)
"$adjutant" serve >greeting &
trap 'kill $!; wait; rm -rf "$PWD"' EXIT
until grep -q running greeting; do kill -0 $! && sleep 0.1; done
api=$(grep -om1 'http://[0-9.:]*' greeting)/api/v1

post() { curl -fsS -H "Authorization: Bearer $token" "$api$1" --data-binary "$2"; }
make() { post "$@" | python3 -c 'import json, sys; print(json.load(sys.stdin)["id"])'; }

run() {
  local game dispatch ruling
  game=$(make /games '{"name": "Skirmish", "start": "1862-12-31T12:00", "battlefield": "'"$1"'",
    "sides": [{"id": "union", "name": "Union"}, {"id": "rebel", "name": "Confederate"}],
    "map": {"width": 20, "height": 20, "landmarks": [{"name": "Mill", "hex": [9, 9]}]},
    "forces": [
      {"id": "palmer", "name": "Palmer", "side": "union", "level": "division", "hex": [2, 2], "player": "palmer@example.test"},
      {"id": "cruft", "name": "Cruft", "side": "union", "level": "brigade", "commander": "palmer", "hex": [3, 3], "arm": "infantry", "strength": 500},
      {"id": "ector", "name": "Ector", "side": "rebel", "level": "brigade", "hex": [6, 6], "arm": "infantry", "strength": 500}]}')
  dispatch=$(make "/games/$game/dispatches" '{"turn": 1, "from": "palmer", "to": "cruft", "kind": "order", "text": "Hold."}')
  ruling=$(make "/games/$game/rulings" '{"ruling": {"kind": "note", "dispatch": "'"$dispatch"'", "text": "Seen."}}')
  [ "$2" = open ] || post "/games/$game/turns/1/close" '' >/dev/null
  cat >schemathesis.toml <<TOML
[dictionaries.forces]
values = ["palmer", "cruft", "ector"]
[dictionaries.turns]
values = [1]

[parameters]
"path.game" = "$game"
"path.force" = "palmer"
"path.turn" = 1
"path.dispatch" = "$dispatch"
"path.ruling" = "$ruling"
"body.turn" = { dictionary = "turns", probability = 0.8 }
"body.from" = { dictionary = "forces", probability = 0.8 }
"body.to" = { dictionary = "forces", probability = 0.8 }
TOML
  schemathesis run "$api/openapi.json" -H "Authorization: Bearer $token" --seed 1862 --max-examples 50 \
    --checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance,ignored_auth \
    --phases examples,coverage,fuzzing --suppress-health-check all --generation-database none "${@:3}"
}

# These would move the turn on, or end the game, under the others.
moves='/(close|publish|rewind|end)$'
run built_in open --exclude-path-regex "$moves" "$@"
run moderator closed --exclude-path-regex "$moves" "$@"
run built_in open --include-path-regex "$moves" "$@"
