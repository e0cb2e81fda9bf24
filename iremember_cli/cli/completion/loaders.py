"""The few lines that are installed for a shell. They ask `irem` for its script, so an upgrade never outdates them."""

import os
from dataclasses import dataclass
from pathlib import Path
from shlex import quote

from iremember_cli.files import refuse_to_overwrite

_HEADING = "Completion of irem for"  # in the full scripts too, which earlier releases had users copy


@dataclass(frozen=True)
class Loader:
    path: Path
    text: str
    advice: str

    def install(self) -> None:
        refuse_to_overwrite(self.path, lambda start, _: _HEADING.encode() in start)
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self.path.write_text(self.text, encoding="utf-8", newline="")


def loader_for(shell: str) -> Loader:
    heading = f"# {_HEADING} {shell}, written by `irem completion --install`.\n"
    if shell == "fish":
        path = _folder("XDG_CONFIG_HOME", ".config") / "fish/completions/irem.fish"
        return Loader(path, f"{heading}command irem completion fish | source\n", "New shells will use it.")
    data = _folder("XDG_DATA_HOME", ".local/share")
    if shell == "zsh":
        path = data / "zsh/site-functions/_irem"
        text = (
            f'#compdef irem\n{heading}local script\nscript=$(command irem completion zsh) && eval "$script" && _irem\n'
        )
        line = f"fpath=({quote(str(path.parent))} $fpath); autoload -U compinit; compinit"
        return Loader(path, text, f"Add this line to ~/.zshrc, unless that folder is in $fpath already:\n{line}")
    path = data / "bash-completion/completions/irem"
    advice = "New shells will use it if the bash-completion package is installed. If not, add this line to ~/.bashrc:"
    return Loader(path, f'{heading}eval "$(command irem completion bash)"\n', f"{advice}\nsource {quote(str(path))}")


def _folder(variable: str, in_home: str) -> Path:
    return Path(os.environ.get(variable) or Path.home() / in_home)
