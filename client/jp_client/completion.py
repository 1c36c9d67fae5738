"""Completion scripts, made from the table of commands."""

import shlex

from jp_client.commands import COMMANDS, Command
from jp_config.envelope import Result, ok


def _words(command: Command) -> list[str]:
    words = [
        word
        for name, options in command.arguments
        for word in ([name] if name[0] == "-" else options.get("choices", ()))
    ]
    return [*words, "--json", "--help"]


def _choices() -> dict[str, str]:
    return {
        f"{command.name} {name}": " ".join(options["choices"])
        for command in COMMANDS.values()
        for name, options in command.arguments
        if name[0] == "-" and "choices" in options
    }


def _cases() -> str:
    """Sets $found from "COMMAND PREVIOUS-WORD", in words that bash and zsh share."""
    lines = [f"    'jp '*) found='{' '.join(COMMANDS)}' ;;"]
    lines += [f"    '{key}') found='{words}' ;;" for key, words in _choices().items()]
    return "\n".join(
        lines
        + [f"    '{name} '*) found='{' '.join(_words(c))}' ;;" for name, c in COMMANDS.items()]
    )


def _bash() -> str:
    return f"""_jp() {{
  local found command=${{COMP_WORDS[1]}}
  [ "$COMP_CWORD" = 1 ] && command=jp
  case "$command ${{COMP_WORDS[COMP_CWORD-1]}}" in
{_cases()}
  esac
  COMPREPLY=($(compgen -W "$found" -- "${{COMP_WORDS[COMP_CWORD]}}"))
}}
complete -o default -F _jp jp jp-trainer"""


def _zsh() -> str:
    return f"""_jp() {{
  local found command=$words[2]
  (( CURRENT == 2 )) && command=jp
  case "$command $words[CURRENT-1]" in
{_cases()}
  esac
  compadd -- ${{=found}} || _files
}}
compdef _jp jp jp-trainer"""


def _fish() -> str:
    lines = ["complete -c jp-trainer -w jp"]
    for name, command in COMMANDS.items():
        lines.append(
            f"complete -c jp -f -n __fish_use_subcommand -a {name} -d {shlex.quote(command.summary)}"
        )
        for argument, options in (*command.arguments, ("--json", {"help": "print one envelope"})):
            flag = (
                f" -l {argument[2:]} -d {shlex.quote(options['help'])}"
                if argument[0] == "-"
                else ""
            )
            choices = f" -x -a '{' '.join(options['choices'])}'" if "choices" in options else ""
            lines += [
                f"complete -c jp -n '__fish_seen_subcommand_from {name}'{flag}{choices}"
            ] * bool(flag or choices)
    return "\n".join(lines)


def completion(shell: str) -> Result:
    return ok("completion", {"bash": _bash, "zsh": _zsh, "fish": _fish}[shell](), shell=shell)
