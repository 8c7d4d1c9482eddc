"""A group of commands that load when used, and report bad input without a traceback."""

import os
import sys
from importlib import import_module
from typing import Any

import click

from reader.errors import BadInput


class _BadInputExit(click.ClickException):
    exit_code = 2


class LazyGroup(click.Group):
    def __init__(self, *args: Any, modules: dict[str, str], **kwargs: Any) -> None:
        """`modules` maps each command's name to the module that holds it as `command`."""
        super().__init__(*args, context_settings={"help_option_names": ["-h", "--help"]}, **kwargs)
        self._modules = modules

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self._modules)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self._modules:
            return None
        command: click.Command = import_module(self._modules[cmd_name]).command
        return command

    def invoke(self, ctx: click.Context) -> Any:
        try:
            result = super().invoke(ctx)
            sys.stdout.flush()
        except BadInput as error:
            raise _BadInputExit(str(error)) from None
        except BrokenPipeError:
            # As in `tapbank export | head`: the reader has all that it wants.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return None
        return result
