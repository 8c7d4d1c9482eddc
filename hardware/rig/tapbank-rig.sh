#!/bin/sh
# The unit's end of the test rig. Install it on the Pi as /usr/local/sbin/tapbank-rig.
#
#   reset              run the service on empty scratch data, with the settings on standard input
#   restore            run it on the family's data again
#   hold KEYS SECONDS  hold keys, such as ok+cancel, with no finger and no wire
set -eu

scratch=/var/lib/tapbank-scratch
settings=/etc/tapbank/rig-settings.toml
cards=/etc/tapbank/rig-cards.csv
# Under /etc and not /run, so that the unit comes back on scratch data after a power cut.
override=/etc/systemd/system/tapbank.service.d/rig.conf
tapbank=/opt/tapbank/venv/bin/tapbank
root=${DESTDIR:-}

reset() {
    systemctl stop tapbank
    rm -rf "$root$scratch"
    mkdir -p "$(dirname "$root$override")" "$(dirname "$root$settings")"
    cat >"$root$settings"
    chmod 644 "$root$settings"
    cat >"$root$override" <<END
[Service]
ExecStart=
ExecStart=$tapbank run --config $settings --data $scratch
StateDirectory=
StateDirectory=${scratch##*/}
InaccessiblePaths=-/var/lib/tapbank
END
    sync "$root$settings" "$root$override" "$(dirname "$root$override")"
    systemctl daemon-reload
    systemctl start tapbank
    if [ -f "$root$cards" ]; then
        "$root$tapbank" cards import "$root$cards" --data "$root$scratch"
    fi
}

restore() {
    systemctl stop tapbank
    rm -rf "$root$override" "$root$settings" "$root$scratch"
    systemctl daemon-reload
    systemctl start tapbank
}

# A key closes to ground, so turning its pin's pull-up into a pull-down looks the same.
hold() {
    pins=
    for key in $(echo "$1" | tr + ' '); do
        case $key in
        ok) pin=5 ;;
        cancel) pin=6 ;;
        up) pin=13 ;;
        down) pin=19 ;;
        *) usage ;;
        esac
        pins=${pins:+$pins,}$pin
    done
    trap 'pinctrl set "$pins" pu' EXIT
    trap 'exit 1' HUP INT TERM
    pinctrl set "$pins" pd
    sleep "$2"
}

usage() {
    echo "usage: tapbank-rig reset | restore | hold ok|cancel|up|down[+KEY] SECONDS" >&2
    exit 2
}

case "${1:-}/$#" in
reset/1) reset ;;
restore/1) restore ;;
hold/3) hold "$2" "$3" ;;
*) usage ;;
esac
