# shellcheck shell=bash
# Sets up the installed server as a service, for deploy/quickstart to source after packages.sh.

SETTINGS=/etc/gloam/server.ini
PASSWORD_FILE=/etc/gloam/password
DATA_DIR=/var/lib/gloam-server

# Prints a setting's value as the service sees it, which is without our environment. A secret is "(hidden)".
setting() {
    as_root env -i /usr/bin/gloam-server --config $SETTINGS --check-config |
        sed -n "s/^# \(.* = (hidden)\)$/\1/; s/^$1 = *//p" | sed "s/^\([\"']\)\(.*\)\1$/\2/"
}

# A host who has chosen who gets in, or has turned this password off, is not overruled.
set_first_password() {
    local chosen
    chosen=$(setting 'password\(-file\)\?')
    if [[ $chosen || $(setting public) == yes ]] || as_root test -e $PASSWORD_FILE; then
        return
    fi
    od -An -N12 -tx2 /dev/urandom | sed 's/^ //; s/ /-/g' | as_root install -m 640 -g gloam /dev/stdin $PASSWORD_FILE
    printf '\npassword-file = %s\n' $PASSWORD_FILE | as_root tee -a $SETTINGS >/dev/null
}

describe_password() {
    local file
    file=$(setting password-file)
    if [[ $file ]]; then
        as_root cat "$file"
    elif [[ $(setting password) ]]; then
        echo "the one in $SETTINGS"
    else
        echo none
    fi
}

start_service() {
    as_root systemctl enable --quiet gloam-server
    # The package has restarted a running server, but before any new password was set.
    if ! as_root systemctl reload-or-restart gloam-server; then
        echo "The service did not start. Its log ends:" >&2
        as_root journalctl -u gloam-server -n 20 --no-pager >&2
        return 1
    fi
}

set_up_service() {
    local sudo=${AS_ROOT[*]:+sudo } invitation port
    set_first_password
    port=$(setting port)
    if [[ -d /run/systemd/system ]]; then
        start_service
        invitation=$(as_root /usr/bin/gloam-admin --data-dir $DATA_DIR invite)
        printf '\nThe server is running, and will start with this machine.\n\n'
    else
        invitation="shown by ${sudo}gloam-admin invite, once the server has started"
        printf '\nThe server is installed, but systemd is not running here. Start it, or restart it, yourself:\n\n'
        printf '  %srunuser -u gloam -- gloam-server --config %s\n\n' "$sudo" $SETTINGS
    fi
    cat <<END
  Invitation:    $invitation
  Password:      $(describe_password)
  Port to open:  UDP $port, in this machine's firewall and your provider's

The invitation admits whoever has it, with no password.
If players reach this machine at another address than the invitation's, set "advertise" in $SETTINGS.
To see how the server is doing: ${sudo}gloam-admin status
END
}
