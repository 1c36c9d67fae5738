#!/bin/sh
# jp-statusline [COMMAND]: the user's own status line, then ours from a file. No daemon call.
[ -n "${1-}" ] && own=$(sh -c "$1")
[ -n "${own-}" ] && printf '%s\n' "$own"
exec 2>/dev/null
[ -e "${0%/*}/../off" ] && exit 0
while IFS= read -r line; do printf '%s\n' "$line"; done <"${0%/*}/../run/status"
exit 0
