#!/bin/sh
# Shows this computer's walls with no click, and keeps them up. Run it at login.
#
#   kiosk.sh http://localhost:8080 left@0,0 front@1920,0
#
# Each NAME@X,Y is a window of cave.json, and a point on the screen that it is to fill.
#   BROWSER      Chromium or Chrome (default: chromium)
#   PROFILES     where the windows' profiles are kept (default: ~/.animus-walls)
#   CERTIFICATE  the host's certificate, if curl does not trust it already
#   MICROPHONE   the window that is the room's microphone; it needs KEY, the host's key, the first time
set -u

usage() {
  echo "Usage: $0 ADDRESS NAME@X,Y ..." >&2
  exit 2
}

[ $# -ge 2 ] || usage
host=${1%/}
shift
for wall; do case $wall in ?*@*,*) ;; *) usage ;; esac done
browser=${BROWSER:-chromium}
for program in curl "$browser"; do
  command -v "$program" >/dev/null || { echo "$program is not installed." >&2 && exit 1; }
done

show() {
  address="$host/wall?window=$1"
  [ "$1" = "${MICROPHONE:-}" ] && address="$address&microphone${KEY:+#key=$KEY}"
  child=
  trap 'kill $child 2>/dev/null; exit' TERM
  while :; do
    # A browser that starts before the host stays on its own error page.
    if curl --fail --silent --max-time 3 --output /dev/null ${CERTIFICATE:+--cacert "$CERTIFICATE"} "$host/healthz"; then
      # Line by line: its own process, on its own screen; no dialog after a power cut; sound with no click;
      # no slowing when covered; exact pixels and equal colours; WebGL comes back after any number of resets.
      "$browser" \
        --user-data-dir="${PROFILES:-$HOME/.animus-walls}/$1" --kiosk --window-position="$2" \
        --no-first-run --noerrdialogs --hide-crash-restore-bubble --password-store=basic \
        --autoplay-policy=no-user-gesture-required \
        --disable-background-timer-throttling --disable-renderer-backgrounding --disable-backgrounding-occluded-windows \
        --force-device-scale-factor=1 --force-color-profile=srgb --disable-pinch \
        --disable-domain-blocking-for-3d-apis --disable-gpu-process-crash-limit \
        "$address" &
      child=$!
      wait $child
      child=
    fi
    sleep 1
  done
}

echo "Waiting for $host" >&2
keepers=
for wall; do
  show "${wall%@*}" "${wall##*@}" &
  keepers="$keepers $!"
done
trap 'kill $keepers' INT TERM HUP
wait
