#!/bin/sh
# jp-hook HOST EVENT. Exits 0 and prints the daemon's JSON or nothing.
# Up to the first function it forks nothing, and most events end before the shell parses further.
[ "$1" = codex ] && trap 'cat >/dev/null 2>&1' EXIT # Codex reports unread input as a failure
case ${JP_HOOKS-}/${CLAUDE_CODE_ENTRYPOINT-} in off/* | */sdk-*) exit 0 ;; esac
home=${0%/*}/..
exec 2>/dev/null
pid='' won=0 odds=0
read -r pid prompt stop tool listen salt <"$home/run/gate"
case $pid$prompt$stop$tool$listen$salt in '' | *[!0-9]*) pid='' ;; esac
if [ "$2" != start ] && [ -n "$salt" ] && [ -n "$pid" ] && kill -0 "$pid"; then
    case $2$listen in # from 2 up a pane is open, and wants to hear of turns
    prompt[01]) odds=$prompt ;; stop[01]) odds=$stop listen=0 ;; tool[012]) odds=$tool listen=0 ;;
    notify[01]) exit 0 ;; *) won=1 ;;
    esac
    if [ "$odds" -gt 0 ]; then
        # shellcheck disable=SC3028
        roll=${RANDOM-}
        # shellcheck disable=SC3028
        if [ "$roll" = "${RANDOM-}" ]; then # not a generator, at most an inherited variable
            if read -r roll </proc/sys/kernel/random/uuid; then
                roll=$((0x${roll%%-*} & 32767))
            else
                roll=$((($$ + salt) * 48271 % 2147483647))
                roll=$(((roll ^ roll >> 15) * 1597334677 % 2147483647 >> 8 & 32767))
            fi
        fi
        [ "$roll" -lt "$odds" ] && won=1
    fi
    [ -n "${JP_PROBE-}" ] && won=1 # jp doctor's sample event
    [ "$won$listen" = 00 ] && exit 0
else
    pid=''
fi

failed() {
    printf '{"event": "hook_silent_fail", "host": "%s", "hook": "%s", "reason": "%s", "level": "warning", "timestamp": "%s"}\n' \
        "$host" "$event" "$1" "$(date -u +%Y-%m-%dT%H:%M:%SZ)" >>"$home/jp.log"
}

wake() {
    "$home/shims/jp-wake" </dev/null >/dev/null 2>&1 &
}

# The daemon decides what is an answer. This only spares it the prompts that cannot be one.
looks_like_an_answer() {
    [ "${#1}" -lt 4000 ] || return 1
    case $1 in *'"prompt"'*) ;; *) return 1 ;; esac
    text=${1#*\"prompt\"}
    text=${text#*\"}
    while :; do
        case $text in
        ' '*) text=${text#?} ;;
        \\[nrt]*) text=${text#??} ;;
        '　'*) text=${text#　} ;;
        \\u3000* | \\u00[aA]0*) text=${text#??????} ;;
        [jJ][pP][!a-zA-Z0-9]* | ｊ* | Ｊ* | \\u[fF][fF][24][aA]*) return 0 ;;
        *) return 1 ;;
        esac
    done
}

# -q and --noproxy keep the user's curl and network settings out. The relative path suits any depth.
ask() {
    cd "$home/run" && exec curl -q -sf --noproxy '*' --max-time 0.7 --unix-socket daemon.sock \
        -H Expect: -H "X-JP-Entrypoint: ${CLAUDE_CODE_ENTRYPOINT-}" --data-binary @- \
        "http://localhost/v1/hook/$host/$event?won=$won&pid=$PPID&probe=${JP_PROBE:+1}"
}

host=$1 event=$2
[ -e "$home/off" ] && exit 0
if [ -z "$pid" ]; then
    [ "$event" = notify ] && exit 0
    [ "$event" = start ] || failed daemon_not_running
    [ "$event" = tool ] || wake
    exit 0
fi
if [ "$won" = 1 ]; then
    reply=$(ask)
else
    payload=$(head -c 16000)
    looks_like_an_answer "$payload" || exit 0
    reply=$(printf '%s' "$payload" | ask)
fi
status=$?
case $status/$reply in
0/) ;;
0/\{*\}) printf '%s\n' "$reply" ;;
7/* | [12]/*) failed daemon_not_running && wake ;;
28/*) failed daemon_timed_out ;;
127/*) failed curl_missing ;;
*) failed "curl_exit_$status" ;;
esac
exit 0
