#!/bin/sh
# Makes /usr/local/bin/adjutant a service behind Caddy, on Debian or Ubuntu. See docs/install.md.
# It can be run again: the settings and the games are kept.
set -eu
cd "$(dirname "$0")"

fail() {
  echo "$1" >&2
  exit 1
}

domain=${1:-}
case $domain in
  '' | *[!A-Za-z0-9.-]*) fail "Give the server's name, without https://, as in: $0 games.example.org" ;;
esac
[ "$(id -u)" = 0 ] || fail "Only root can install a service. Run sudo -i first."
[ -x /usr/local/bin/adjutant ] || fail "Build Adjutant first: cargo install --locked --path . --root /usr/local"

if ! command -v caddy >/dev/null; then
  apt-get update -qq
  apt-get install -y -qq caddy ca-certificates
fi
id adjutant >/dev/null 2>&1 || useradd --system --home-dir /var/lib/adjutant --shell /usr/sbin/nologin adjutant

if [ ! -e /etc/adjutant.toml ]; then
  # It will hold the mailbox's password.
  install -m 640 -g adjutant adjutant.toml /etc/adjutant.toml
  sed -i "s/DOMAIN/$domain/" /etc/adjutant.toml
fi
grep -qF "\"https://$domain\"" /etc/adjutant.toml ||
  fail "The base_url in /etc/adjutant.toml is not https://$domain. Change it there, and run this again."
sh add-to-caddyfile.sh "$domain" /etc/caddy/Caddyfile

install -m 755 adjutant-admin /usr/local/bin/
install -m 644 adjutant.service /etc/systemd/system/
mkdir -p /usr/local/share/bash-completion/completions
/usr/local/bin/adjutant completions bash >/usr/local/share/bash-completion/completions/adjutant

systemctl daemon-reload
systemctl enable --quiet adjutant caddy
systemctl restart adjutant
systemctl reload-or-restart caddy

# An upgrade first backs the database up, which takes a while if it is large.
for _ in $(seq 60); do
  if /usr/local/bin/adjutant-admin health >/dev/null 2>&1; then
    echo "Adjutant is running. It is at https://$domain once Caddy has its certificate."
    exit 0
  fi
  sleep 1
done
fail "Adjutant does not answer yet. To see why, run: journalctl -u adjutant -n 20"
